import { definitionChanged } from '../../../src/rules/drift/definition-changed.js';
import { testRule } from '../../support/rule-tester.js';
import { editing, taking } from '../../support/snapshots.js';

testRule(definitionChanged, {
  fires: {
    'an enum': [
      editing(taking({ a: { enum: [1] } }), taking({ a: { enum: [1, 2] } })),
      { diff: ['- inputSchema/properties/a/enum: [1]', '+ inputSchema/properties/a/enum: [1, 2]'] },
    ],
    'an output schema': [
      editing({}, { outputSchema: { type: 'object' } }),
      { diff: ['+ outputSchema/type: "object"'] },
    ],
  },
  quiet: {
    'the order of an enum': editing(taking({ a: { enum: [1, 2] } }), taking({ a: { enum: [2, 1] } })),
    'a new input, which has its own rule': editing(taking({}), taking({ a: { minimum: 1 } })),
  },
});
