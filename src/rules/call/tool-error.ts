import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { about, callsWith, quoteError } from './verdict.js';

export const toolError: Rule = {
  id: 'call/tool-error',
  severity: 'warn',
  check: 'good-inputs',
  summary: 'A tool reports an error on the arguments from --args.',
  why: 'They were given as values that should work.',
  fix: 'Check the values in --args, then the tool.',
  source: specUrl('server/tools#error-handling'),
  *find(evidence) {
    for (const call of callsWith(evidence, 'tool-error').filter(({ request }) => !request))
      yield { ...about(call), message: 'returned an error for the given arguments', ...quoteError(call) };
  },
};
