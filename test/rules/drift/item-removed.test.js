import { itemRemoved } from '../../../src/rules/drift/item-removed.js';
import { testRule } from '../../support/rule-tester.js';
import { comparing } from '../../support/snapshots.js';

testRule(itemRemoved, {
  fires: {
    'a tool': [comparing({}, { tools: [] }), { subject: { name: 'get_note' } }],
  },
  quiet: {
    'prompts that could not be listed': comparing({ prompts: [{ name: 'ask' }] }, { prompts: null }),

    'a list that was cut short': comparing({}, { tools: [], complete: false }),
  },
});
