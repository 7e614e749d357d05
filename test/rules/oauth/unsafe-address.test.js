import { unsafeAddress } from '../../../src/rules/oauth/unsafe-address.js';
import { auditing, edited, KEY_ONLY } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

/** The same setup as it would be with the server, and perhaps the issuer, deployed somewhere. */
const deployed = (issuerOrigin) =>
  edited(auditing(), (text, { url, issuers: [{ issuer }] }) =>
    text
      .replaceAll(new URL(url).origin, 'https://mcp.example.com')
      .replaceAll(issuer, issuerOrigin ?? issuer)
      .replace(/"loopbackHosts":\[.*?\]/, '"loopbackHosts":[]'),
  );

testRule(unsafeAddress, {
  fires: {
    'all on loopback': [auditing(), { severity: 'info', message: /plain HTTP on this machine/ }],
    'plain HTTP': [
      deployed('http://login.example.com'),
      { severity: 'error', evidence: /token_endpoint: http:\/\/login/ },
    ],
    'a local port behind a tunnel': [deployed(), { severity: 'error', message: /own machine/ }],
    'a relative endpoint': [
      auditing({ issuer: { metadata: () => ({ token_endpoint: '/token' }) } }),
      { severity: 'error', evidence: 'token_endpoint: /token' },
      { severity: 'info' },
    ],
  },
  quiet: {
    HTTPS: deployed('https://login.example.com'),
    'an API key': auditing({ server: KEY_ONLY }),
  },
});
