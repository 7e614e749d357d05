import { issuerMismatch } from '../../../src/rules/oauth/issuer-mismatch.js';
import { auditing, oldForm, WITH_KEY } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const elsewhere = { issuer: 'http://127.0.0.1/other' };

testRule(issuerMismatch, {
  fires: {
    'a trailing slash': [
      auditing({ issuer: { metadata: (url) => ({ issuer: `${url}/` }) } }),
      { severity: 'error', message: /\d" gives its issuer as ".*\/"$/ },
    ],
    'metadata that nothing points to': [auditing({ server: oldForm(elsewhere) }), { severity: 'warn' }],
    'the same, when a key worked': [auditing({ server: oldForm(elsewhere), ...WITH_KEY }), { severity: 'info' }],
  },
  quiet: {
    'a good server': auditing(),
    'a slash on both sides': auditing({
      issuer: { metadata: (url) => ({ issuer: `${url}/` }) },
      server: { metadata: (_, issuer) => ({ authorization_servers: [`${issuer}/`] }) },
    }),
  },
});
