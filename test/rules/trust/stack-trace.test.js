import { stackTrace } from '../../../src/rules/trust/stack-trace.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const failing = (text) => callingTool({ content: [{ type: 'text', text }], isError: true });

testRule(stackTrace, {
  fires: {
    Node: [failing('Error: no\n    at read (/app/src/db.js:10:5)'), { evidence: 'at read (/app/src/db.js:10:5)' }],
    'Python, in error data': [
      callingTool({
        error: { code: -32603, message: 'Failed', data: { trace: 'Traceback (most recent call last):' } },
      }),
      { evidence: /Traceback/ },
    ],
    'Java, inside JSON': [
      failing('{"trace":"Oops\\n\\tat com.acme.Notes.get(Notes.java:12)"}'.replace('\\t', '\t')),
      { evidence: /Notes.java/ },
    ],
  },
  quiet: {
    'a time of day': failing('The job failed\nat 10:30:00'),
    'a trace that a result quotes': callingTool({
      content: [{ type: 'text', text: 'The log says:\n  at read (/app/db.js:1:2)' }],
    }),
  },
});
