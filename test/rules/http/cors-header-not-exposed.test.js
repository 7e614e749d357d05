import { corsHeaderNotExposed } from '../../../src/rules/http/cors-header-not-exposed.js';
import { testRule } from '../../support/rule-tester.js';
import { altered, CORS, guarded, TOKEN } from './browser-servers.js';

const hiding = altered({ expose: undefined });

testRule(corsHeaderNotExposed, {
  fires: {
    'the session id': [
      guarded({ cors: hiding, sessions: true }),
      { severity: 'warn', message: /hides Mcp-Session-Id from/ },
    ],
    'the challenge': [guarded({ cors: hiding, login: true }), { message: /hides WWW-Authenticate from/ }],
    'both, in one finding': [
      guarded({ cors: hiding, login: true, sessions: true }, TOKEN),
      { message: /Mcp-Session-Id, WWW-Authenticate/ },
    ],
    'CORS on the preflight only': [
      guarded({ cors: CORS, login: true, onReplies: false }),
      { message: /HTTP 401 reply/ },
    ],
    'a lone star': [guarded({ cors: { origin: '*' }, preflight: false, sessions: true }), { severity: 'info' }],
  },
  quiet: {
    'no CORS': guarded({ login: true, sessions: true }, TOKEN),
    'both exposed': guarded({ cors: CORS, login: true, sessions: true }, TOKEN),
    'a star': guarded({ cors: altered({ expose: '*' }), sessions: true }),
    'nothing to hide': guarded({ cors: hiding }),
    'an echo, which a request without Origin does not get': guarded({
      cors: altered({ origin: 'echo' }),
      refusal: 403,
      sessions: true,
    }),
  },
});
