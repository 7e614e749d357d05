import { expect, it } from 'vitest';
import { matchSchema } from '../../src/schema/match.js';

const draft = (number) => ({ $schema: `http://json-schema.org/draft-0${number}/schema#` });
const remote = { $ref: 'https://example.com/a.json' };
const tagged = (kind, type) => ({ properties: { kind: { const: kind }, size: { type } } });

it.each([
  ['format', { format: 'email' }, 'nobody'],
  ['a decimal multiple', { multipleOf: 0.01 }, 19.99],
  ['code points', { maxLength: 1 }, '😀'],
  ['a needless escape', { pattern: '^\\_$' }, '_'],
  ['siblings of a draft-07 $ref', { ...draft(7), $ref: '#/definitions/a', type: 'null', definitions: { a: {} } }, 1],
  ['a keyword of a later dialect', { ...draft(7), prefixItems: [false] }, [1]],
  ['an inherited name', { properties: { constructor: false } }, {}],
  ['a remote part that is not reached', { properties: { a: remote } }, {}],
  ['a mistake in an annotation', { description: null }, 1],
  ['properties seen by a branch', { anyOf: [{ properties: { a: {} } }], unevaluatedProperties: false }, { a: 1 }],
])('accepts: %s', (_, schema, value) => expect(matchSchema(schema, value)).toEqual({ status: 'valid' }));

it.each([
  [{ properties: { title: { type: 'string' } } }, { title: 1 }, '/title', 'is a number, not a string'],
  [{ required: ['toString'] }, {}, '/toString', 'is missing'],
  [{ additionalProperties: false }, JSON.parse('{"__proto__":1}'), '/__proto__', 'is not allowed'],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }] }, 1, '', 'is a number, not a string or null'],
  [{ oneOf: [tagged('a', 'string'), tagged('b', 'null')] }, { kind: 'b', size: 1 }, '/size', 'is a number, not null'],
  [{ type: 'number', nullable: true }, null, '', 'is null, not a number'],
  [{ ...draft(4), minimum: 0, exclusiveMinimum: true }, 0, '', 'is not above 0'],
  [{ items: [{ type: 'string' }] }, [1], '/0', 'is a number, not a string'],
  [{ pattern: '^\\w$' }, 'é', '', 'does not match the pattern "^\\\\w$"'],
  [{ enum: ['a', 'b'] }, 'private', '', 'is not one of "a", "b"'],
  [{ ...remote, type: 'string' }, 1, '', 'is a number, not a string'],
  [{ $dynamicAnchor: 'a', type: 'array', items: { $dynamicRef: '#a' } }, [1], '/0', 'is a number, not an array'],
])('rejects by %j', (schema, value, path, message) => {
  expect(matchSchema(schema, value)).toEqual({ status: 'invalid', problems: [{ path, message }] });
});

it.each([
  [remote, /another document/],
  [{ not: remote }, /another document/],
  [{ oneOf: [{}, remote] }, /another document/],
  [{ $ref: '#/nowhere' }, /points at nothing/],
  [{ $ref: '#' }, /back to itself/],
  [{ $schema: 'https://example.com/dialect' }, /dialect/],
  [{ $dynamicRef: '#a', $defs: { a: { $dynamicAnchor: 'a' }, b: { $id: 'b', $dynamicAnchor: 'a' } } }, /more than one/],
  [{ pattern: '\\Aa' }, /ECMA-262/],
  [{ type: 'str' }, /invalid at \/type/],
  [{ pattern: '^(a+)+$' }, /takes over/],
  [null, /not an object/],
])('cannot judge by %j', (schema, reason) => {
  expect(matchSchema(schema, `${'a'.repeat(60)}!`)).toEqual({
    status: 'unknown',
    reason: expect.stringMatching(reason),
  });
});

it('reports a few problems, however many there are', () => {
  expect(matchSchema({ items: { type: 'string' } }, Array(1000).fill(1)).problems).toHaveLength(5);
});

it('survives a value nested past the stack', () => {
  let deep = [];
  for (let level = 0; level < 100_000; level++) deep = [deep];
  expect(matchSchema({ items: { $ref: '#' } }, deep).status).toBe('unknown');
});
