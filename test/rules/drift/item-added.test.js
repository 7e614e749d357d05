import { itemAdded } from '../../../src/rules/drift/item-added.js';
import { tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';
import { comparing } from '../../support/snapshots.js';

testRule(itemAdded, {
  fires: {
    'a tool': [comparing({ tools: [] }, {}), { subject: { name: 'get_note' }, message: 'is a new tool' }],
    'a prompt': [comparing({}, { prompts: [{ name: 'ask' }] }), { message: 'is a new prompt' }],
  },
  quiet: {
    'the same tool in a second era': comparing({}, { tools: [tool(), tool({ outputSchema: {} })] }),
  },
});
