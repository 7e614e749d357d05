import { specUrl } from '../../model/revision.js';
import { words } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { about } from './verdict.js';

const SEARCH = /^(?:search|grep|query|pattern|keywords?|filter)$/;

export const emptyResult: Rule = {
  id: 'call/empty-result',
  severity: 'error',
  check: 'good-inputs',
  ceiling: 'broken-tool',
  summary: 'A tool claims success and returns nothing.',
  why: 'A model cannot tell "nothing found" from "nothing happened", and tends to retry or to invent an answer. For a search on words that mcproof made up, it is a warning.',
  fix: 'Return the data, or a sentence that says what was done or that nothing matched.',
  source: specUrl('server/tools#tool-result'),
  *find({ calls }) {
    for (const call of calls) {
      if (call.outcome.kind !== 'result' || !call.outcome.empty) continue;
      const names = words(`${call.tool} ${Object.keys(call.arguments).join(' ')}`);
      const isMadeUpSearch =
        call.origin !== 'given' && Object.keys(call.arguments).length > 0 && names.some((word) => SEARCH.test(word));
      yield {
        ...about(call),
        message: 'claimed success and returned nothing',
        ...(isMadeUpSearch && { severity: 'warn' }),
      };
    }
  },
};
