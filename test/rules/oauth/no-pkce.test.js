import { noPkce } from '../../../src/rules/oauth/no-pkce.js';
import { auditing } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const offering = (methods, fields) =>
  auditing({ issuer: { metadata: () => ({ code_challenge_methods_supported: methods, ...fields }) } });

testRule(noPkce, {
  fires: {
    'no field': [offering(undefined), { severity: 'error', evidence: /nothing/ }],
    'only plain': [offering(['plain']), { evidence: /plain/ }],
  },
  quiet: {
    S256: offering(['plain', 'S256']),
    'an issuer for machines': offering(undefined, { grant_types_supported: ['client_credentials'] }),
  },
});
