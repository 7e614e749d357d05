import { staleSessionNot404 } from '../../../src/rules/http/stale-session-not-404.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { keepingSessions } from '../../support/sessions.js';

testRule(staleSessionNot404, {
  fires: {
    400: [keepingSessions({ unknown: 400 }), { severity: 'warn', message: /HTTP 400/ }],
  },
  quiet: {
    404: keepingSessions(),
    'no sessions': overHttp(),
  },
});
