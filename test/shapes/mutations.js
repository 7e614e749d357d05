import { isObject } from '../../src/model/json.js';

const OTHER_VALUES = [null, true, 0, 2, -1, 0.5, '', 'other', [], ['other'], [7], {}, { other: 0.5, more: null }];

/** A repeatable way to pick from a list. */
export function seededPicker(seed) {
  let state = seed;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

/** Instances of a schema with every optional field filled in, and enough of them to take each branch of each union. */
export function fullInstances(schema, types) {
  const of = (inner) => fullInstances(inner, types);
  const combine = (lists, join) =>
    Array.from({ length: Math.max(1, ...lists.map(({ length }) => length)) }, (_, index) =>
      join(lists.map((list) => list[index % list.length])),
    );
  if (schema.$ref) return schema.$ref.endsWith('/JSONValue') ? ['text'] : of(types[schema.$ref.split('/').pop()]);
  if (schema.anyOf) return schema.anyOf.flatMap(of);
  if (schema.allOf) return combine(schema.allOf.map(of), (parts) => Object.assign({}, ...parts));
  if ('const' in schema) return [schema.const];
  if (schema.enum) return schema.enum;
  if (schema.type === 'array') return of(schema.items).map((item) => [item]);
  if (schema.type === 'object') {
    const fields = { ...schema.properties };
    if (Object.keys(schema.additionalProperties ?? {}).length > 0) fields.entry = schema.additionalProperties;
    if (fields.resultType) fields.resultType = { const: fields.inputRequests ? 'input_required' : 'complete' };
    const keys = Object.keys(fields);
    return combine(Object.values(fields).map(of), (values) =>
      Object.fromEntries(keys.map((key, i) => [key, values[i]])),
    );
  }
  return [schema.type]
    .flat()
    .map((type) => ({ integer: 1, number: 0.5, boolean: true, null: null, string: 'text' })[type] ?? null);
}

/** The keys that the schemas know, and for each the fixed strings that it takes anywhere. */
export function vocabularyOf(schemas) {
  const vocabulary = new Map();
  const visit = (value) => {
    if (typeof value !== 'object' || value === null) return;
    for (const [key, inner] of Object.entries(value)) {
      if (isObject(value) && !vocabulary.has(key)) vocabulary.set(key, new Set());
      if (isObject(value) && typeof inner === 'string') vocabulary.get(key).add(inner);
      visit(inner);
    }
  };
  for (const { types } of schemas) visit(Object.values(types).map((type) => fullInstances(type, types)));
  return vocabulary;
}

/** Every place in a value, with a function that gives a copy of the whole with that place replaced or removed. */
function* places(value, key = '', replace = (other) => other) {
  yield { value, key, replace };
  if (typeof value !== 'object' || value === null) return;
  for (const [innerKey, inner] of Object.entries(value)) {
    yield* places(inner, innerKey, (other) => {
      const entries = Object.entries({ ...value, [innerKey]: other }).filter(([, kept]) => kept !== undefined);
      return replace(Array.isArray(value) ? entries.map(([, kept]) => kept) : Object.fromEntries(entries));
    });
  }
}

function replacements({ value, key }, vocabulary) {
  const lengths = Array.isArray(value) && typeof value[0] === 'string' ? [100, 101] : [];
  return [
    ...(key === '' ? [] : [undefined]),
    ...OTHER_VALUES,
    ...(vocabulary.get(key) ?? []),
    ...lengths.map((length) => Array(length).fill(value[0])),
  ];
}

/** Every way to remove one part of a value, or to give it another type or another enum value. */
export function* singleMutations(seed, vocabulary, isWanted = () => true) {
  for (const place of places(seed)) {
    for (const other of replacements(place, vocabulary)) if (isWanted()) yield place.replace(other);
  }
}

/** One to three changes at once, which may also add keys. */
export function randomMutation(seed, vocabulary, pick) {
  let mutant = seed;
  for (let left = pick([1, 2, 3]); left > 0; left--) {
    const place = pick([...places(mutant)]);
    if (isObject(place.value) && pick([true, true, false])) {
      const key = pick([...vocabulary.keys()]);
      mutant = place.replace({ ...place.value, [key]: pick([...OTHER_VALUES, ...vocabulary.get(key)]) });
    } else {
      mutant = place.replace(pick(replacements(place, vocabulary)));
    }
  }
  return mutant;
}
