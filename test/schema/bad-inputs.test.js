import { expect, it } from 'vitest';
import { badInputs } from '../../src/schema/bad-inputs.js';

const text = (keywords) => ({ type: 'string', ...keywords });
const integer = (keywords) => ({ type: 'integer', ...keywords });
const object = (properties, required = []) => ({ type: 'object', properties, required });
const ofKind = (kind, schema, base = {}) => badInputs(schema, base).find((input) => input.kind === kind);

it('makes one mistake of each kind, and keeps the real id where it can', () => {
  const schema = object({ id: text(), n: integer({ maximum: 9 }), mode: text({ enum: ['a', 'b'] }) }, ['id', 'n']);
  expect(badInputs(schema, { id: 'n-7', n: 1 })).toEqual([
    { kind: 'missing', property: 'id', expected: ['string'], arguments: { n: 1 } },
    { kind: 'wrong-type', property: 'n', expected: ['integer'], arguments: { id: 'n-7', n: 'unexpected' } },
    {
      kind: 'out-of-range',
      property: 'mode',
      expected: ['a', 'b'],
      arguments: { id: 'n-7', n: 1, mode: 'unexpected' },
    },
  ]);
});

it('does not drop a property that has a default', () => {
  expect(ofKind('missing', object({ a: text({ default: 'x' }) }, ['a']), { a: 'x' })).toBeUndefined();
});

it('spoils a boolean only when there is nothing else', () => {
  const on = { type: 'boolean' };
  expect(ofKind('wrong-type', object({ on, q: text() }, ['on']), { on: true }).property).toBe('q');
  expect(ofKind('wrong-type', object({ on })).property).toBe('on');
});

it.each([
  ['x', integer({ minimum: 1, maximum: 50 }), 51],
  ['x', integer({ exclusiveMinimum: 0, maximum: Number.MAX_SAFE_INTEGER }), 0],
  ['x', integer({ maximum: 10, multipleOf: 5 }), 15],
  ['x', integer({ maximum: 1e9 }), undefined],
  ['x', { anyOf: [{ enum: [1, 2] }, { type: 'null' }] }, 3],
  ['x', { anyOf: [{ enum: ['a', 'b'] }, text()] }, undefined],
  ['x', text({ maxLength: 2 }), 'aaa'],
  ['x', { type: 'array', minItems: 1 }, []],
  ['timeout', integer({ maximum: 60 }), undefined],
  ['path', text({ minLength: 1 }), undefined],
  ['host', { enum: ['a', 'b'] }, 'example.com'],
])('goes out of range for %s: %j', (name, schema, value) => {
  expect(ofKind('out-of-range', object({ [name]: schema }))?.arguments[name]).toEqual(value);
});

it('reaches into nested objects', () => {
  const schema = object({ rows: { type: 'array', items: object({ side: { enum: ['l', 'r'] } }) } }, ['rows']);
  expect(ofKind('out-of-range', schema, { rows: [{}] })).toMatchObject({
    property: 'side',
    arguments: { rows: [{ side: 'unexpected' }] },
  });
});

it('leaves alone a property whose default names a real host', () => {
  const schema = object({ url: text({ default: 'https://acme.io', maxLength: 99 }) }, ['url']);
  expect(badInputs(schema, { url: 'https://example.com' })).toEqual([]);
});

it('offers nothing when the base is already invalid', () => {
  expect(badInputs(object({ a: text(), b: text() }, ['a']), {})).toEqual([]);
});
