import { loopbackRedirectRefused } from '../../../src/rules/oauth/loopback-redirect-refused.js';
import { auditing, loggingIn } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const refusing = (body) => loggingIn({ issuer: { register: () => [400, body] } });

testRule(loopbackRedirectRefused, {
  fires: {
    'by its code': [refusing({ error: 'invalid_redirect_uri' }), { evidence: 'invalid_redirect_uri' }],
    'in words': [
      refusing({ error: 'invalid_client_metadata', error_description: 'redirect_uris must be https' }),
      { evidence: /https/ },
    ],
  },
  quiet: {
    'a login': loggingIn(),
    'another refusal': refusing({ error: 'invalid_software_statement' }),
    'no --oauth': auditing({ issuer: { register: () => [400, { error: 'invalid_redirect_uri' }] } }),
  },
});
