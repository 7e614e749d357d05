import { CHECKS, type CheckId, SHARES } from '../../model/checks.js';
import type { Comparison, Snapshot } from '../../model/snapshot.js';

/** Both runs' scores over the checks that both of them ran, so that a check that only one of them has changes nothing. */
export function sharedScores({ before, after }: Comparison): { before: number; after: number; checks: CheckId[] } {
  const checks = (Object.keys(CHECKS) as CheckId[]).filter((id) => before.checks[id] && after.checks[id]);
  const tested = checks.reduce((sum, id) => sum + CHECKS[id].points, 0);
  const scoreOf = (snapshot: Snapshot) => {
    const earned = checks.reduce((sum, id) => sum + CHECKS[id].points * SHARES[snapshot.checks[id] ?? 'fail'], 0);
    return tested === 0 ? 0 : Math.round((100 * earned) / tested);
  };
  return { before: scoreOf(before), after: scoreOf(after), checks };
}
