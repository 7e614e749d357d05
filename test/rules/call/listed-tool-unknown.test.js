import { listedToolUnknown } from '../../../src/rules/call/listed-tool-unknown.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const error = (code, message) => ({ error: { code, message } });
const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });

testRule(listedToolUnknown, {
  fires: {
    'as an error': [callingTool(error(-32602, 'Unknown tool: get_note')), { evidence: /Unknown tool/ }],
    'as a result': [
      callingTool(text('MCP error -32602: Tool get_note not found', { isError: true })),
      { evidence: /not found/ },
    ],
    'no tools/call at all': [callingTool(error(-32601, 'Method not found')), { evidence: /Method/ }],
  },
  quiet: {
    'a missing note': callingTool(text('Error executing tool get_note: note not found', { isError: true })),
  },
});
