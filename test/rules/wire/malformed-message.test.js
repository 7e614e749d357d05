import { malformedMessage } from '../../../src/rules/wire/malformed-message.js';
import { callingTool, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(malformedMessage, {
  fires: {
    'no jsonrpc field': [overStdio({ rewrite: ({ jsonrpc, ...reply }) => reply }), { evidence: '/jsonrpc is missing' }],
    'an error code that is a string': [
      callingTool({ error: { code: 'E_FAIL', message: 'failed' } }),
      { subject: { name: 'get_note', path: '/error/code' } },
    ],
    'a log notification with no level': [
      overStdio({
        start: (io) => io.send({ jsonrpc: '2.0', method: 'notifications/message', params: { data: 'up' } }),
      }),
      { message: /notifications\/message/, evidence: /level is missing/ },
    ],
  },
  quiet: {
    'a notification before the first reply': overStdio({
      start: (io) => io.send({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' }),
    }),
  },
});
