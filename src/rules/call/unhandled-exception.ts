import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { about, callsWith, quoteError } from './verdict.js';

export const unhandledException: Rule = {
  id: 'call/unhandled-exception',
  severity: 'warn',
  check: 'good-inputs',
  summary: "A tool's error is a runtime exception, such as a read of undefined.",
  why: 'The SDK caught it and set isError, but the handler has a bug, and the message tells a model nothing that it can act on.',
  fix: 'Fix the bug, or check for the case and say what was wrong.',
  source: specUrl('server/tools#error-handling'),
  *find(evidence) {
    for (const call of callsWith(evidence, 'bug'))
      yield { ...about(call), message: 'failed with a runtime exception', ...quoteError(call) };
  },
};
