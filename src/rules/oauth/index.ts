import type { Rule } from '../rule.js';
import { badTokenNot401 } from './bad-token-not-401.js';
import { credentialsRedirected } from './credentials-redirected.js';
import { issuerMixUp } from './issuer-mix-up.js';
import { loginFailed } from './login-failed.js';
import { loopbackRedirectRefused } from './loopback-redirect-refused.js';
import { malformedReply } from './malformed-reply.js';
import { metadataRules } from './metadata-rules.js';
import { tokenRefused } from './token-refused.js';

export const oauthRules: Rule[] = [
  ...metadataRules,
  badTokenNot401,
  loopbackRedirectRefused,
  issuerMixUp,
  malformedReply,
  credentialsRedirected,
  tokenRefused,
  loginFailed,
];
