import fc from 'fast-check';

export const plain = (value) => JSON.parse(JSON.stringify(value));

const name = fc.constantFrom('a', 'b', 'c', 'url', 'type');
const small = fc.integer({ min: -6, max: 12 });
const size = fc.nat(4);
const some = (always, sometimes) => fc.record({ ...always, ...sometimes }, { requiredKeys: Object.keys(always) });
const typed = (type, sometimes) => some({ type: fc.constant(type) }, sometimes);

export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    small,
    fc.constantFrom(null, true, 0.5, '', 'ab', 'A-1'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value')),
  ),
}));

/** Schemas that some value satisfies, by construction. */
export const satisfiable = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    typed('integer', {
      minimum: small,
      exclusiveMaximum: fc.integer({ min: 20, max: 30 }),
      multipleOf: fc.integer({ min: 1, max: 7 }),
      default: value,
    }),
    typed('number', { exclusiveMinimum: small, multipleOf: fc.constantFrom(0.25, 1.5) }),
    typed('string', {
      minLength: size,
      maxLength: fc.integer({ min: 4, max: 30 }),
      pattern: fc.constantFrom('^[a-z]+$', '^[A-Z]-\\d+$', '\\d'),
      default: value,
    }),
    typed(['boolean', 'null'], {}),
    fc.record({ enum: fc.array(value, { minLength: 1, maxLength: 3 }) }),
    typed('array', { items: tie('schema'), prefixItems: tie('list'), minItems: size }),
    fc.record({ anyOf: tie('list') }),
    tie('object'),
  ),
  list: fc.array(tie('schema'), { minLength: 1, maxLength: 3 }),
  object: typed('object', {
    properties: fc.dictionary(name, tie('schema')),
    required: fc.uniqueArray(name),
    minProperties: size,
    dependentRequired: fc.dictionary(name, fc.uniqueArray(name)),
  }),
}));

/** Any mix of the keywords that combine schemas, contradictions included. */
export const { tangled } = fc.letrec((tie) => {
  const child = fc.oneof({ maxDepth: 2 }, satisfiable.schema, fc.boolean(), tie('tangled'));
  const list = fc.array(child, { minLength: 1, maxLength: 2 });
  const keyword = (key, arbitrary) => arbitrary.map((found) => [key, found]);
  const entry = fc.oneof(
    ...['not', 'if', 'then', 'else', 'items', 'additionalProperties', 'propertyNames'].map((key) =>
      keyword(key, child),
    ),
    ...['allOf', 'anyOf', 'oneOf'].map((key) => keyword(key, list)),
    ...['properties', 'patternProperties', 'dependentSchemas'].map((key) =>
      keyword(key, fc.dictionary(name, child, { maxKeys: 2 })),
    ),
    keyword('required', fc.uniqueArray(name)),
    keyword('uniqueItems', fc.boolean()),
  );
  return { tangled: fc.array(entry, { maxLength: 3 }).map(Object.fromEntries) };
});
