import { corsWideOpen } from '../../../src/rules/http/cors-wide-open.js';
import { testRule } from '../../support/rule-tester.js';
import { altered, CORS, guarded } from './browser-servers.js';

testRule(corsWideOpen, {
  fires: {
    'a star': [guarded({ cors: CORS }), { severity: 'info' }],
    'a star with credentials, which browsers ignore': [
      guarded({ cors: altered({ credentials: 'true' }) }),
      { severity: 'info' },
    ],
    'an echo': [guarded({ cors: altered({ origin: 'echo' }) }), { severity: 'info' }],
    'an echo with credentials': [
      guarded({ cors: altered({ origin: 'echo', credentials: 'true' }) }),
      { severity: 'warn', message: /cookies/ },
    ],
  },
  quiet: {
    'no CORS': guarded(),
    'one origin': guarded({ cors: altered({ origin: 'https://app.example', credentials: 'true' }) }),
    'a star on a server that refuses the origin': guarded({ cors: CORS, refusal: 403 }),
  },
});
