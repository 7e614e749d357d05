import { credentialsRedirected } from '../../../src/rules/oauth/credentials-redirected.js';
import { loggingIn } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

testRule(credentialsRedirected, {
  fires: {
    307: [
      loggingIn({ issuer: { token: () => [307, '', { Location: '/other?code=1' }] } }),
      { message: /HTTP 307/, evidence: /\/other$/ },
    ],
  },
  quiet: { 'a login': loggingIn() },
});
