import { get } from 'node:http';
import { expect } from 'vitest';
import { loopbackRedirectRefused } from '../../../src/rules/oauth/loopback-redirect-refused.js';
import { auditing, loggingIn } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const refusing = (body) => loggingIn({ issuer: { register: () => [400, body] } });

/** Returns to the callback's own address under the name that the redirect uses. */
async function browseByName(link) {
  const { host, port, pathname, search } = new URL((await fetch(link, { redirect: 'manual' })).headers.get('location'));
  get({ host: '127.0.0.1', port, path: pathname + search, headers: { Host: host } }, (page) => page.resume());
}

const onlyLocalhost = async () => {
  const register = ({ redirect_uris: [uri] }) =>
    uri.startsWith('http://localhost:') ? undefined : [400, { error: 'invalid_redirect_uri' }];
  const evidence = await loggingIn({ issuer: { register }, onLink: browseByName })();
  expect(evidence.oauth.login).toMatchObject({ failure: null, issued: {} });
  return evidence;
};

testRule(loopbackRedirectRefused, {
  fires: {
    'by its code': [refusing({ error: 'invalid_redirect_uri' }), { evidence: 'invalid_redirect_uri' }],
    'all but localhost': [onlyLocalhost, { severity: 'warn' }],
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
