import { structuredContentMismatch } from '../../../src/rules/call/structured-content-mismatch.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });
const typed = {
  tool: { outputSchema: { type: 'object', properties: { size: { type: 'number' } }, required: ['size'] } },
};

testRule(structuredContentMismatch, {
  fires: {
    'null for a number': [
      callingTool(text('', { structuredContent: { size: null } }), typed),
      { subject: { path: '/structuredContent/size' } },
    ],
    'caught by the SDK': [
      callingTool(text('Output validation error: None is not of type number', { isError: true }), typed),
      { evidence: /None/ },
    ],
  },
  quiet: {
    'a match': callingTool(text('', { structuredContent: { size: 1 } }), typed),
  },
});
