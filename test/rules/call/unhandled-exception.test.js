import { unhandledException } from '../../../src/rules/call/unhandled-exception.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const failing = (text) => callingTool({ content: [{ type: 'text', text }], isError: true });

testRule(unhandledException, {
  fires: {
    JavaScript: [failing("Cannot read properties of undefined (reading 'id')"), { evidence: /undefined/ }],
    Python: [failing("'NoneType' object is not subscriptable"), { evidence: /NoneType/ }],
  },
  quiet: {
    'an error that was meant': failing('The note is not defined in this workspace.'),
  },
});
