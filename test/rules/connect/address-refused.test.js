import { addressRefused } from '../../../src/rules/connect/address-refused.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(addressRefused, {
  fires: {
    'loopback under --public-only': [overHttp({}, { publicOnly: true }), { evidence: /127\.0\.0\.1/ }],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
