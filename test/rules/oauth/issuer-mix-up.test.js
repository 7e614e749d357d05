import { issuerMixUp } from '../../../src/rules/oauth/issuer-mix-up.js';
import { loggingIn } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const unpromised = () => ({ authorization_response_iss_parameter_supported: undefined });

testRule(issuerMixUp, {
  fires: {
    'another issuer': [
      loggingIn({ issuer: { answer: (url) => ({ iss: `${url}/` }) } }),
      { message: /names the issuer/ },
    ],
    'one that was not promised': [
      loggingIn({ issuer: { metadata: unpromised, answer: () => ({ iss: 'other' }) } }),
      { message: /"other"/ },
    ],
    'with an error, which is not shown': [
      loggingIn({ issuer: { answer: () => ({ iss: 'other', error: 'access_denied' }) } }),
      { message: /^(?!.*denied)/ },
    ],
    'none, although promised': [
      loggingIn({ issuer: { answer: () => ({ iss: undefined }) } }),
      { message: /has no iss/ },
    ],
  },
  quiet: {
    'a login': loggingIn(),
    'none, and none promised': loggingIn({ issuer: { metadata: unpromised, answer: () => ({ iss: undefined }) } }),
    "somebody else's answer": loggingIn({ issuer: { answer: () => ({ iss: 'other', state: 'other' }) } }),
  },
});
