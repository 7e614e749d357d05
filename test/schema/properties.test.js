import Ajv2020 from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { schemaRules } from '../../src/rules/schema/index.js';
import { generateArguments } from '../../src/schema/generate.js';
import { matchSchema } from '../../src/schema/match.js';
import { listing } from '../support/evidence.js';

const RUNS = { seed: 20_260_728, numRuns: 200 };
const ajv = new Ajv2020({ strict: false, validateFormats: false });
const plain = (value) => JSON.parse(JSON.stringify(value));

const name = fc.constantFrom('a', 'b', 'c', 'url', 'type');
const small = fc.integer({ min: -6, max: 12 });
const size = fc.nat(4);
const some = (always, sometimes) => fc.record({ ...always, ...sometimes }, { requiredKeys: Object.keys(always) });
const typed = (type, sometimes) => some({ type: fc.constant(type) }, sometimes);

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    small,
    fc.constantFrom(null, true, 0.5, '', 'ab', 'A-1'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value')),
  ),
}));

/** Schemas that some value satisfies, by construction. */
const satisfiable = fc.letrec((tie) => ({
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
const { tangled } = fc.letrec((tie) => {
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

it('finds arguments that Ajv accepts for every satisfiable schema', () => {
  const property = fc.property(satisfiable.object.map(plain), fc.boolean(), (schema, includeOptional) => {
    const generated = generateArguments(schema, { includeOptional });
    expect(generated).toMatchObject({ ok: true });
    expect(ajv.validate(schema, generated.value)).toBe(true);
    expect(generateArguments(plain(schema), { includeOptional })).toEqual(generated);
  });
  fc.assert(property, RUNS);
});

it('agrees with Ajv on tangled schemas, and never offers arguments that it rejects', () => {
  const property = fc.property(tangled.map(plain), fc.array(value.map(plain)), (schema, values) => {
    const validate = ajv.compile(schema);
    for (const each of values) expect(matchSchema(schema, each).status).toBe(validate(each) ? 'valid' : 'invalid');
    const generated = generateArguments(schema, { includeOptional: true });
    if (generated.ok) expect(validate(generated.value)).toBe(true);
  });
  fc.assert(property, RUNS);
});

it('neither throws on nonsense nor changes it', () => {
  const keyword = fc.constantFrom(
    ...['type', 'properties', 'required', 'items', 'enum', 'const', 'default', 'pattern', 'anyOf', 'allOf', 'not'],
    ...['$ref', '$id', '$defs', '$schema', 'minimum', 'multipleOf', 'minLength', 'minItems', 'format', '__proto__'],
    ...['nullable', 'x-mcp-header', 'patternProperties', 'dependencies', 'examples', 'exclusiveMinimum', 'a'],
  );
  const leaf = fc.constantFrom(
    null,
    true,
    false,
    0,
    -1,
    2.5,
    '',
    'a',
    '#',
    '#/%',
    '(',
    'object',
    'string',
    'constructor',
  );
  const { object } = fc.letrec((tie) => ({
    any: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('any'), { maxLength: 3 }), tie('object')),
    object: fc.dictionary(keyword, tie('any'), { maxKeys: 4 }),
  }));
  const property = fc.property(object.map(plain), (inner) => {
    const schema = { type: 'object', properties: { a: inner }, required: ['a'] };
    const before = JSON.stringify(schema);
    matchSchema(inner, inner);
    generateArguments(schema, { includeOptional: true });
    for (const rule of schemaRules)
      Array.from(rule.find(listing([{ name: 'a', inputSchema: schema, outputSchema: inner }])));
    expect(JSON.stringify(schema)).toBe(before);
  });
  fc.assert(property, { ...RUNS, numRuns: 600 });
});
