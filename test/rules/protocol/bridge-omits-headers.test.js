import { bridgeOmitsHeaders } from '../../../src/rules/protocol/bridge-omits-headers.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(bridgeOmitsHeaders, {
  fires: {
    'a header error on stdio': [
      overStdio({ on: { 'server/discover': () => ({ error: { code: -32020, message: 'Missing header' } }) } }),
      { evidence: 'Missing header' },
    ],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
