const HASH = /^_[0-9a-f]{12}$/;

/** The names that were sent, with a `*` for each hash that was predicted. Each prediction is used once. */
function withHashesStarred(sent, predicted) {
  const stems = predicted.filter((name) => name.endsWith('*')).map((name) => name.slice(0, -1));
  return sent.map((name) => {
    const index = stems.findIndex((stem) => name.startsWith(stem) && HASH.test(name.slice(stem.length)));
    return index < 0 ? name : `${stems.splice(index, 1)}*`;
  });
}

/** An observation and a prediction in one shape, equal only when they agree on every name. */
export function comparable({ sent }, { reachesModel, tools }) {
  const predicted = tools.map(({ sentAs }) => sentAs).sort();
  return {
    // Every fixture has a control tool, so an empty list means that the server was refused.
    observed: { reachesModel: sent.length > 0, names: withHashesStarred(sent, predicted).sort() },
    predicted: { reachesModel, names: predicted },
  };
}
