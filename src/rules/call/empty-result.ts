import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { about } from './verdict.js';

export const emptyResult: Rule = {
  id: 'call/empty-result',
  severity: 'error',
  check: 'good-inputs',
  ceiling: 'broken-tool',
  summary: 'A tool claims success and returns nothing.',
  why: 'A model cannot tell "nothing found" from "nothing happened", and tends to retry or to invent an answer.',
  fix: 'Return the data, or a sentence that says what was done or that nothing matched.',
  source: specUrl('server/tools#tool-result'),
  *find({ calls }) {
    for (const call of calls) {
      if (call.outcome.kind === 'result' && call.outcome.empty && call.origin !== 'fuzzed')
        yield { ...about(call), message: 'claimed success and returned nothing' };
    }
  },
};
