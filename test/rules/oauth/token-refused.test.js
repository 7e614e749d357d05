import { tokenRefused } from '../../../src/rules/oauth/token-refused.js';
import { auditing, loggingIn, unsignedJwt } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const withAudience = (aud, setup) =>
  loggingIn({ issuer: { token: () => [200, { access_token: unsignedJwt({ aud }), token_type: 'Bearer' }] }, ...setup });
const never = { accepts: () => false };

testRule(tokenRefused, {
  fires: {
    'another audience': [
      withAudience('api'),
      { severity: 'error', message: /audience is not this server/, evidence: /^aud: "api"\nresource: "http.*\/mcp"/ },
    ],
    'no audience': [withAudience(undefined), { evidence: /^aud: nothing/ }],
    'an opaque token': [loggingIn({ server: never }), { message: /got HTTP 401$/, evidence: /not a JWT/ }],
    'by the lists': [
      loggingIn({ server: { ...never, locks: ['tools/list'] } }),
      { severity: 'error', message: /a list/ },
    ],
    '403, which may be the account': [
      loggingIn({ server: { ...never, badToken: [403] } }),
      { severity: 'error', check: null },
    ],
    "the user's own scopes": [loggingIn({ server: never, login: { scope: ['other'] } }), { check: null }],
    'by every tool': [loggingIn({ server: { ...never, locks: ['tools/call'] } }), { severity: 'error', check: null }],
    'by one list': [
      loggingIn({
        server: { ...never, locks: ['prompts/list'], script: { capabilities: { tools: {}, prompts: {} } } },
      }),
      { severity: 'info', check: null },
    ],
  },
  quiet: {
    'a login': loggingIn(),
    'no login': auditing(),
    'an audience of its own that the server accepts': withAudience('api', { server: { accepts: () => true } }),
  },
});
