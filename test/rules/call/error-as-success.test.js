import { errorAsSuccess } from '../../../src/rules/call/error-as-success.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });

testRule(errorAsSuccess, {
  fires: {
    prose: [callingTool(text('Error: connection refused')), { evidence: /refused/ }],
    JSON: [callingTool(text('{"success":false,"error":"denied"}')), { evidence: /denied/ }],
  },
  quiet: {
    'with isError': callingTool(text('Error: connection refused', { isError: true })),
    'content about errors': callingTool(text('Error handling is covered in chapter 3.')),
    'a record with an error field': callingTool(text('{"job":7,"error":"timed out"}')),
    'a tool that is for reading errors': callingTool(text('Error: disk full'), { tool: { name: 'get_last_error' } }),
    'arguments that ask for one': callingTool(text('Error: disk full'), { args: { get_note: { id: 'error' } } }),
  },
});
