const EFFECTS = {
  'refuses-server': 'refuses the server',
  'fails-requests': 'fails every request',
  'drops-tool': 'drops the tool, or cannot use it',
  alters: 'alters it silently',
  advice: 'advice',
};

const escaped = (text) => text.replace(/[\\<*_[|$]/g, '\\$&');

function row({ id, mode, summary, why, fix, effect, severity, grade, seen, source }) {
  const name = `\`${id}\`${mode ? ` (only with \`:${mode}\`)` : ''}`;
  const text = `**${escaped(summary)}** ${escaped(why)} Fix: ${escaped(fix)}`;
  return `| ${name} | ${text} | ${EFFECTS[effect]} | ${severity} | [${grade}](${source}), ${escaped(seen)} |`;
}

function section({ id, title, modes, note, rules, notCheckable }) {
  const flags = [id, ...modes.map((mode) => `${id}:${mode}`)].map((each) => `\`--client ${each}\``).join(', ');
  const unchecked = notCheckable.map(({ what, why }) => `- ${escaped(what)}. ${why}`);
  return [
    `## ${id}\n`,
    `${title}: ${flags}.${note ? ` ${note}` : ''}\n`,
    ['| Rule | When | Effect | At worst | Evidence |', '|---|---|---|---|---|', ...rules.map(row), ''].join('\n'),
    ...(unchecked.length > 0 ? [`Not checkable:\n\n${unchecked.join('\n')}\n`] : []),
  ];
}

export function clientsPage(profiles) {
  return [
    '# Client profiles\n',
    '<!-- Generated from src/clients by `npm run docs`. -->\n',
    'What each AI client refuses, drops or alters. A profile also inherits every error of the [general rules](rules.md). An error fails the client, a warning gives it a warning, and info leaves it at pass.\n',
    "The evidence is graded `source` (the client's code), `run` (the released client, against a test server and a stub model API), `docs` (the vendor's text) or `report` (an issue thread or a third party), with the version or date at which it was seen.\n",
    `${profiles.map(({ id }) => `[${id}](#${id})`).join(' · ')}\n`,
    ...profiles.flatMap(section),
  ].join('\n');
}
