import { wantsLogin } from '../../model/failure-kinds.js';
import { specUrl } from '../../model/revision.js';
import { readsAsOutage } from '../../text/error-text.js';
import type { Rule } from '../rule.js';
import { about, callsWith, errorTextOf, isExercised, quoteError } from './verdict.js';

export const notExercised: Rule = {
  id: 'call/not-exercised',
  severity: 'info',
  check: null,
  summary: 'A tool was called, but its real work never ran.',
  why: 'It cleanly turned down arguments that mcproof made up, or it needs a login or something from the client. That lowers the coverage, not the score.',
  fix: 'Give real values with --args FILE.',
  source: specUrl('server/tools#error-handling'),
  *find(evidence) {
    const exercised = new Set(evidence.calls.filter(isExercised).map(({ tool }) => tool));
    for (const call of callsWith(evidence, 'not-exercised')) {
      if (exercised.has(call.tool)) continue;
      const { outcome } = call;
      const seen = { ...about(call), ...quoteError(call) };
      if (outcome.kind === 'needs-client')
        yield {
          ...seen,
          message: 'was not exercised: something is needed from the client',
          evidence: outcome.needs,
          fix: 'Add --client-capabilities elicitation,sampling,roots, and mcproof answers for the client.',
        };
      else if (outcome.kind !== 'result' && wantsLogin(outcome))
        yield {
          ...seen,
          message: 'was not exercised: a login is needed',
          fix: 'Log in with --oauth, or pass a credential with --header.',
        };
      else if (Object.keys(call.arguments).length === 0 || readsAsOutage(errorTextOf(call))) {
        yield {
          ...seen,
          message: 'was not exercised: the error was not about the arguments',
          fix: 'Give the server the settings and services that it needs, and check again.',
        };
      } else yield { ...seen, message: 'was not exercised: the guessed arguments were turned down' };
    }
  },
};
