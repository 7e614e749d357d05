import { expect, test } from 'vitest';
import { emptyEvidence } from '../../../src/model/evidence.js';
import { costOf } from '../../../src/rules/cost/measure.js';
import { countTokens } from '../../../src/text/tokens.js';
import { listing, tool } from '../../support/evidence.js';

test('adds up the instructions and all four lists', () => {
  const lists = { resources: [{ name: 'r' }], resourceTemplates: [{ name: 't' }], prompts: [null] };
  const { total, instructions, items } = costOf(listing([tool()], { lists, instructions: 'Be brief.' }));
  expect(items.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'tool get_note',
    'resource r',
    'template t',
    'prompt prompt #1',
  ]);
  expect(items[0].tokens).toBe(countTokens(JSON.stringify(tool())));
  expect(instructions).toBe(3);
  expect(total).toBe(items.reduce((sum, { tokens }) => sum + tokens, 3));
});

test('takes the costlier of two eras', () => {
  const [small, large] = [listing([tool()]), listing([tool(), tool({ name: 'other' })])];
  expect(costOf({ ...small, listings: [...small.listings, ...large.listings] })).toEqual(costOf(large));
});

test('is nothing without a handshake', () => {
  expect(costOf(emptyEvidence({ kind: 'stdio', label: 'x' }))).toEqual({ total: 0, instructions: 0, items: [] });
});
