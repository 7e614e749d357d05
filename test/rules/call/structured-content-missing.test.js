import { structuredContentMissing } from '../../../src/rules/call/structured-content-missing.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });
const typed = {
  tool: { outputSchema: { type: 'object', properties: { size: { type: 'number' } }, required: ['size'] } },
};

testRule(structuredContentMissing, {
  fires: {
    'text alone': [callingTool(text('1'), typed), { subject: { path: '/structuredContent' } }],
    'caught by the SDK': [
      callingTool(
        text(
          'MCP error -32602: Output validation error: Tool get_note has an output schema but no structured content was provided',
          { isError: true },
        ),
        typed,
      ),
      { evidence: /Output validation/ },
    ],
  },
  quiet: {
    'an error': callingTool(text('No such note', { isError: true }), typed),
    'no schema': callingTool(text('1')),
  },
});
