import { notYetValid } from '../../../src/rules/tls/not-yet-valid.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

testRule(notYetValid, {
  fires: {
    'from tomorrow': [overTls(chainOf({ days: [1, 90] })), { message: /not valid until \d{4}/, evidence: /clock/ }],
  },
  quiet: {
    'from a minute ago': overTls(chainOf({ days: [-0.001, 90] })),
  },
});
