import { unknownToolMishandled } from '../../../src/rules/call/unknown-tool-mishandled.js';
import { tool } from '../../support/evidence.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });
const answering = (answer) =>
  overHttp(
    {
      trustsInput: true,
      on: { 'tools/call': (request, io) => (request.params.name === 'get_note' ? io.usual(request) : answer) },
    },
    { timeout: 1 },
  );

testRule(unknownToolMishandled, {
  fires: {
    'a success': [answering(text('OK')), { severity: 'warn' }],
    isError: [answering(text('Unknown tool', { isError: true })), { severity: 'info' }],
    silence: [answering(undefined), { severity: 'error' }],
  },
  quiet: {
    'a server that validates': overHttp(),
    'a server none of whose tools may be called': overHttp({ trustsInput: true, tools: [tool({ annotations: {} })] }),
  },
});
