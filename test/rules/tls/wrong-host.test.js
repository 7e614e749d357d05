import { wrongHost } from '../../../src/rules/tls/wrong-host.js';
import { certificate, chainOf, overTls } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

testRule(wrongHost, {
  fires: {
    'other names': [
      overTls(chainOf({ hosts: ['a.example', '*.b.example'] })),
      { message: 'The certificate is for a.example, *.b.example, not for 127.0.0.1' },
    ],
  },
  quiet: {
    'one name of several': overTls(chainOf({ hosts: ['a.example', '127.0.0.1'] })),
    'the right name on a bad certificate': overTls([certificate()]),
  },
});
