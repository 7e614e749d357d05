import { selfSigned } from '../../../src/rules/tls/self-signed.js';
import { certificate, chainOf, overTls, ROOT } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

const own = certificate();
const old = certificate({ days: [-9, -1] });

testRule(selfSigned, {
  fires: {
    'not trusted': [overTls([own], { trust: null }), { message: /is self-signed/ }],
  },
  quiet: {
    'given as the authority': overTls([own], { trust: own }),
    'given as the authority, and expired': overTls([old], { trust: old }),
    'a private root': overTls([...chainOf(), ROOT], { trust: null }),
  },
});
