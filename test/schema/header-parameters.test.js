import { expect, it } from 'vitest';
import { headerParameters } from '../../src/schema/header-parameters.js';

const header = (name, type = 'string') => ({ type, 'x-mcp-header': name });

it('finds headers at any depth of properties', () => {
  const schema = { properties: { a: header('A', 'integer'), b: { properties: { c: header('C-1', 'boolean') } } } };
  expect(headerParameters(schema)).toEqual({
    parameters: [
      { header: 'A', keys: ['a'] },
      { header: 'C-1', keys: ['b', 'c'] },
    ],
    problems: [],
  });
});

it.each([
  [{ a: header('') }, /empty/],
  [{ a: header(1) }, /not a string/],
  [{ a: header('A B') }, /not an HTTP header name/],
  [{ a: header('A\n') }, /not an HTTP header name/],
  [{ a: header('Zone'), b: header('ZONE') }, /repeats/],
  [{ a: header('A', 'number') }, /"number"/],
  [{ a: header('A', 'object') }, /"object"/],
  [{ a: header('A', ['string', 'null']) }, /"null"/],
  [{ a: { 'x-mcp-header': 'A' } }, /no "type"/],
  [{ a: { items: header('A') } }, /reached through/],
  [{ a: { anyOf: [{ properties: { b: header('A') } }] } }, /reached through/],
  [{ a: { $ref: '#/properties/a/$defs/b', $defs: { b: header('A') } } }, /reached through/],
])('objects to %j', (properties, message) => {
  expect(headerParameters({ properties }).problems).toMatchObject([{ message: expect.stringMatching(message) }]);
});

it('still lists a header that is on a number', () => {
  expect(headerParameters({ properties: { a: header('A', 'number') } }).parameters).toHaveLength(1);
});
