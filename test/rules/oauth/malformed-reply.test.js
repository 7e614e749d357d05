import { malformedReply } from '../../../src/rules/oauth/malformed-reply.js';
import { loggingIn } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const issuing = (...answer) => loggingIn({ issuer: { token: () => answer } });

testRule(malformedReply, {
  fires: {
    'a form instead of JSON': [issuing(200, 'access_token=abc'), { message: /token endpoint is not a JSON object/ }],
    'no token': [issuing(200, { token_type: 'Bearer' }), { message: /no access_token/ }],
    'no type': [issuing(200, { access_token: 'abc' }), { message: /no token_type/ }],
    'a line break in the token': [issuing(200, { access_token: 'a\nb', token_type: 'Bearer' }), { message: /header/ }],
    'no endpoint there': [issuing(404), { message: /answers HTTP 404/ }],
    'no client id': [loggingIn({ issuer: { register: () => [201, {}] } }), { message: /registration.*client_id/ }],
    'no code': [loggingIn({ issuer: { answer: () => ({ code: undefined }) } }), { message: /neither a code/ }],
  },
  quiet: {
    'fields that we never use': issuing(200, {
      access_token: 'abc',
      token_type: 'bearer',
      refresh_token: null,
      id_token: 'x',
    }),
    'registration answered with 200': loggingIn({
      issuer: { register: () => [200, { client_id: 'a', client_secret: 'b' }] },
    }),
    'a refusal': issuing(400, { error: 'invalid_grant' }),
  },
});
