import { untrustedAuthority } from '../../../src/rules/tls/untrusted-authority.js';
import { certificate, chainOf, INTERMEDIATE, overTls, ROOT } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

testRule(untrustedAuthority, {
  fires: {
    'a root that is not sent': [overTls(chainOf(), { trust: null }), { message: /"Test Root"/ }],
    'a root that is sent': [overTls([...chainOf(), ROOT], { trust: null }), { message: /"Test Root"/ }],
    'only the intermediate trusted': [overTls(chainOf(), { trust: INTERMEDIATE }), { message: /"Test Root"/ }],
    'a lone certificate, which may be either fault': [
      overTls([certificate({ issuer: ROOT })], { trust: null }),
      { fix: /--ca FILE.*full chain/ },
    ],
  },
  quiet: {
    'with --ca': overTls([...chainOf(), ROOT]),
    'with --ca, and expired': overTls(chainOf({ days: [-9, -1] })),
  },
});
