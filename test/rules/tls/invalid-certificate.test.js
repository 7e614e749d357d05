import { invalidCertificate } from '../../../src/rules/tls/invalid-certificate.js';
import { authority, certificate, chainOf, overTls, ROOT } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

testRule(invalidCertificate, {
  fires: {
    'meant for clients': [overTls(chainOf({ forClients: true })), { message: /INVALID_PURPOSE/ }],
    'signed with another key': [
      overTls([certificate({ issuer: authority(ROOT.name) })]),
      { message: /CERT_SIGNATURE_FAILURE/ },
    ],
  },
  quiet: {
    'a sound one': overTls(chainOf()),
    'a fault that has its own rule': overTls(chainOf({ days: [-9, -1] })),
  },
});
