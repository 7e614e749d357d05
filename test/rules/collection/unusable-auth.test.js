import { unusableAuth } from '../../../src/rules/collection/unusable-auth.js';
import { auth, linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unusableAuth, {
  fires: {
    'a grant that needs a browser': [
      linted(request({ auth: auth('oauth2', { grant_type: 'authorization_code' }) })),
      { message: 'has oauth2 auth with no accessToken' },
    ],
    'basic auth with nothing in it': [linted(request({ auth: auth('basic', {}) })), { message: /no username/ }],
    'an unknown type': [linted(request({ auth: auth('kerberos', {}) })), { message: /can't sign/ }],
    'certificate checks off': [
      linted(request({ protocolProfileBehavior: { strictSSL: false } })),
      { message: /certificate/ },
    ],
  },
  quiet: {
    'client credentials': linted(
      request({
        auth: auth('oauth2', { grant_type: 'client_credentials', accessTokenUrl: 'https://a.test', clientId: 'a' }),
      }),
    ),
    'a token as the password': linted(request({ auth: auth('basic', { password: '{{token}}' }) })),
    'no auth': linted(request()),
  },
});
