import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { findsError } from '../rule.js';
import { isServersFault } from './blame.js';
import { describeLoginFailure } from './describe-login-failure.js';
import { metadataRules } from './metadata-rules.js';

export const loginFailed: Rule = {
  id: 'oauth/login-failed',
  severity: 'error',
  check: null,
  summary: 'The login did not complete, through no fault of the server.',
  why: 'Consent was denied, nobody answered in time, the client was not known, or there was no way to register one. Nothing behind the login was checked, so the server is reported as untested. It is a note when an error in the metadata, reported by its own rule, kept the login from starting.',
  fix: 'Follow the step that the finding names, and run the command again.',
  source: specUrl('basic/authorization'),
  *find(evidence) {
    const { oauth } = evidence;
    const failure = oauth?.login?.failure;
    if (!oauth?.login || !failure || isServersFault(failure)) return;
    const { cause, ...advice } = describeLoginFailure(failure, oauth.login, oauth);
    const isExplained =
      ['unusable-metadata', 'no-metadata'].includes(failure.kind) && findsError(metadataRules, evidence);
    yield { message: `The login failed: ${cause}`, ...advice, ...(isExplained && { severity: 'info' }) };
  },
};
