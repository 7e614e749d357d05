import type { Report, ServerReport } from '../model/report.js';

export interface Gate {
  strict: boolean;
  /** Replaces "any error" as the reason to fail. */
  failUnder?: number;
}

export type Outcome = 'passed' | 'failed' | 'untested';

function outcomeOfServer({ status, score, findings }: ServerReport, { strict, failUnder }: Gate): Outcome {
  if (status === 'untested') return 'untested';
  if (strict && findings.some(({ severity }) => severity !== 'info')) return 'failed';
  if (failUnder === undefined) return status === 'fail' ? 'failed' : 'passed';
  if (score.value === null) return 'untested';
  return score.value < failUnder ? 'failed' : 'passed';
}

export function outcomeOf({ servers }: Report, gate: Gate): Outcome {
  const outcomes = servers.map((server) => outcomeOfServer(server, gate));
  return (['failed', 'untested'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'passed';
}
