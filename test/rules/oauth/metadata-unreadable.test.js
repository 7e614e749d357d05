import { metadataUnreadable } from '../../../src/rules/oauth/metadata-unreadable.js';
import { auditing, KEY_ONLY } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

testRule(metadataUnreadable, {
  fires: {
    'a pointer to nothing': [
      auditing({ server: { points: '/gone' } }),
      { severity: 'error', evidence: /gone got HTTP 404/ },
    ],
    'a pointer to an outage': [
      auditing({ server: { points: '/down', pages: { '/down': () => [503] } } }),
      { severity: 'warn' },
    ],
    'an issuer with no metadata': [
      auditing({ issuer: { path: '/tenant', metadataAt: '/elsewhere' } }),
      {
        severity: 'error',
        evidence: /server\/tenant got.*\n.*configuration\/tenant got.*\n.*tenant\/\.well-known\/openid/,
      },
    ],
    'one issuer of two': [
      auditing({ server: { metadata: (_, issuer) => ({ authorization_servers: [`${issuer}/old`, issuer] }) } }),
      { severity: 'warn', message: /\/old/ },
    ],
  },
  quiet: {
    'a good server': auditing(),
    'OpenID discovery under a path': auditing({
      issuer: { path: '/tenant', metadataAt: '/tenant/.well-known/openid-configuration' },
    }),
    'an API key': auditing({ server: KEY_ONLY }),
  },
});
