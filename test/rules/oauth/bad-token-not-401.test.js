import { badTokenNot401 } from '../../../src/rules/oauth/bad-token-not-401.js';
import { auditing, KEY_ONLY, loggingIn, WITH_KEY } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

testRule(badTokenNot401, {
  fires: {
    500: [
      auditing({ server: { badToken: [500] } }),
      { severity: 'error', message: 'A made-up token got HTTP 500 instead of 401' },
    ],
    403: [auditing({ server: { badToken: [403] } }), { severity: 'warn' }],
    'any token works': [auditing({ server: { accepts: () => true } }), { severity: 'error', message: /let through/ }],
    'any token lists the tools': [
      auditing({ server: { accepts: () => true, locks: ['tools/list'] } }),
      { message: /let through/ },
    ],
    'only the form is checked': [
      loggingIn({ server: { accepts: (token) => token.length === 36 } }),
      { severity: 'error', message: /end changed was let through/ },
    ],
    'an API key': [auditing({ server: { ...KEY_ONLY, badToken: [500] } }), { severity: 'warn' }],
    'an API key that worked': [
      auditing({ server: { ...KEY_ONLY, badToken: [500] }, ...WITH_KEY }),
      { severity: 'info' },
    ],
  },
  quiet: {
    401: auditing(),
    '401 after a login': loggingIn(),
    'an outage': auditing({ server: { badToken: [503] } }),
    'a public handshake that ignores tokens': auditing({ server: { locks: ['tools/call'] } }),
  },
});
