import { connectionRefused } from '../../../src/rules/connect/connection-refused.js';
import { closedPort, evidenceOf, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(connectionRefused, {
  fires: {
    'a closed port': [async () => evidenceOf(await closedPort()), { evidence: /ECONNREFUSED/ }],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
