import type { Evidence } from '../model/evidence.js';
import type { Finding } from '../model/finding.js';
import { groupBy } from '../model/group-by.js';
import type { Status, ToolReport } from '../model/report.js';
import { isExercised } from '../rules/call/verdict.js';
import { costOf } from '../rules/cost/measure.js';
import { accessOf } from '../rules/labels.js';
import { listedItems } from '../rules/listed.js';
import { describeSkip } from './skips.js';

const WORST_FIRST = ['deletes', 'changes', 'unlabelled', 'reads'] as const;

export function statusOf(findings: Finding[], otherwise: Status): Status {
  if (findings.some(({ severity }) => severity === 'error')) return 'fail';
  return findings.some(({ severity }) => severity === 'warn') ? 'warn' : otherwise;
}

export function toolReports(evidence: Evidence, findings: Finding[]): ToolReport[] {
  const byName = groupBy(listedItems(evidence, 'tools'), ({ name }) => name);
  const tokensOf = new Map(costOf(evidence).items.map(({ kind, name, tokens }) => [`${kind} ${name}`, tokens]));
  const findingsOf = groupBy(findings, ({ subject }) => (subject.kind === 'tool' ? subject.name : null));
  const callsOf = groupBy(evidence.calls, ({ tool }) => tool);
  const skipOf = new Map(evidence.skips.map((skip) => [skip.tool, describeSkip(skip)]));
  const unexplained = evidence.target.kind === 'manifest' ? 'a manifest cannot be called' : 'not callable in this era';

  return Array.from(byName, ([name, listed]) => {
    const accesses = listed.map(({ definition }) => accessOf(definition));
    const calls = callsOf.get(name) ?? [];
    return {
      name,
      access: WORST_FIRST.find((access) => accesses.includes(access)) ?? 'unlabelled',
      tokens: tokensOf.get(`tool ${name}`) ?? 0,
      status: statusOf(findingsOf.get(name) ?? [], calls.some(isExercised) ? 'pass' : 'untested'),
      called: calls.length > 0,
      ms: calls[0] ? Math.round(calls[0].ms) : null,
      skipReason: calls.length > 0 ? null : (skipOf.get(name) ?? unexplained),
      calls: calls.map(({ arguments: sent, ms, request }) => ({
        arguments: sent,
        ms: Math.round(ms),
        ...(request && { request }),
      })),
    };
  });
}
