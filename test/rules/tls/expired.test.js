import { expired } from '../../../src/rules/tls/expired.js';
import { authority, certificate, chainOf, overTls, ROOT } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

const stale = authority('Old Intermediate', { issuer: ROOT, days: [-90, -1] });

testRule(expired, {
  fires: {
    'with its date': [overTls(chainOf({ days: [-90, -1] })), { message: /of 127.0.0.1 expired on \d{4}-\d\d-\d\d/ }],
    'an intermediate': [overTls([certificate({ issuer: stale }), stale]), { message: /"Old Intermediate" expired/ }],
  },
  quiet: {
    'a current one': overTls(chainOf()),
    'a stale certificate that the chain does not need': overTls([...chainOf(), stale]),
  },
});
