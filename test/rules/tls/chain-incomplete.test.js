import { chainIncomplete } from '../../../src/rules/tls/chain-incomplete.js';
import { certificate, chainOf, overTls, ROOT } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

testRule(chainIncomplete, {
  fires: {
    'under a trusted root': [overTls([chainOf()[0]]), { message: /"Test Intermediate"/ }],
    'linking to its issuer, as public ones do': [overTls([chainOf({ linksToIssuer: true })[0]], { trust: null }), {}],
  },
  quiet: {
    'the full chain': overTls(chainOf()),
    'issued by the root itself': overTls([certificate({ issuer: ROOT })]),
    'issued by the root itself, and expired': overTls([certificate({ issuer: ROOT, days: [-9, -1] })]),
    'the full chain of an unknown root': overTls(chainOf(), { trust: null }),
  },
});
