import { expect, it } from 'vitest';
import { schemaTree, walkSchema } from '../../src/schema/walk.js';

it('visits subschemas and not data', () => {
  const schema = {
    properties: { 'a/b': { items: [true], default: { items: {} } }, enum: { const: { not: {} } }, broken: null },
    dependencies: { a: ['b'], b: {} },
  };
  expect([...walkSchema(schema)].map(({ path, keyword, name, parent }) => [path, keyword, name, parent?.path])).toEqual(
    [
      ['', null, null, undefined],
      ['/properties/a~1b', 'properties', 'a/b', ''],
      ['/properties/a~1b/items/0', 'items', null, '/properties/a~1b'],
      ['/properties/enum', 'properties', 'enum', ''],
      ['/dependencies/b', 'dependencies', 'b', ''],
    ],
  );
});

it('stops at a limit and says so', () => {
  let deep = {};
  for (let level = 0; level < 100_000; level++) deep = { not: deep };
  expect(schemaTree(deep).complete).toBe(false);
  expect(schemaTree({ properties: { ['a'.repeat(100_000)]: {} } }).complete).toBe(false);
});
