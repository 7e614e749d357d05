import { sessionLost } from '../../../src/rules/http/session-lost.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { keepingSessions } from '../../support/sessions.js';

testRule(sessionLost, {
  fires: {
    'a table for each connection': [keepingSessions({ tableOf: ({ socket }) => socket }), { evidence: /^6 of 6/ }],
    'the same, answered with 400': [
      keepingSessions({ unknown: 400, tableOf: ({ socket }) => socket }),
      { evidence: /^6 of 6/ },
    ],
    'the same, answered with 503': [
      keepingSessions({ unknown: 503, tableOf: ({ socket }) => socket }),
      { severity: 'warn' },
    ],
  },
  quiet: {
    'one table': keepingSessions(),
    'no sessions': overHttp(),
  },
});
