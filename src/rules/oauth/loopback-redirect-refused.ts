import type { Rule } from '../rule.js';
import { quoteRefusal, refusesLoopback } from './blame.js';

export const loopbackRedirectRefused: Rule = {
  id: 'oauth/loopback-redirect-refused',
  severity: 'error',
  check: 'login-setup',
  summary: 'Registration refuses a loopback redirect.',
  why: 'Desktop and command-line clients receive their code at http://127.0.0.1, so none of them can register. This is tried only with --oauth, since it may create a client.',
  fix: 'Allow native clients to register http://127.0.0.1 redirects, on any port.',
  source: 'https://www.rfc-editor.org/rfc/rfc8252#section-7.3',
  *find({ oauth }) {
    const failure = oauth?.login?.failure;
    if (!failure || !refusesLoopback(failure)) return;
    yield {
      message: 'The authorization server refused to register a client with a redirect to http://127.0.0.1',
      evidence: quoteRefusal(failure),
    };
  },
};
