import { CHECKS } from '../../model/checks.js';
import { specUrl } from '../../model/revision.js';
import type { Comparison } from '../../model/snapshot.js';
import type { Rule } from '../rule.js';
import { sharedScores } from './shared-score.js';

export const scoreDropped: Rule<Comparison> = {
  id: 'drift/score-dropped',
  severity: 'warn',
  check: null,
  summary: 'The score is lower.',
  why: 'It is taken over the checks that both runs share, without timing and caps, so that a slow machine or a check that only one run made changes nothing.',
  fix: 'Fix the findings of the checks that got worse.',
  source: specUrl('server/tools#security-considerations'),
  *find(comparison) {
    const { before, after, checks } = sharedScores(comparison);
    if (after >= before) return;
    const diff = checks.flatMap((id) => {
      const [was, is] = [comparison.before.checks[id], comparison.after.checks[id]];
      return was === is ? [] : [`- ${CHECKS[id].title}: ${was}`, `+ ${CHECKS[id].title}: ${is}`];
    });
    yield { message: `The score over the checks that both runs share fell from ${before} to ${after}`, diff };
  },
};
