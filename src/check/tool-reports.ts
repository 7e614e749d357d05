import type { Evidence } from '../model/evidence.js';
import type { Finding } from '../model/finding.js';
import { groupBy } from '../model/group-by.js';
import type { Status, ToolReport } from '../model/report.js';
import { isExercised } from '../rules/call/verdict.js';
import { listedItems } from '../rules/listed.js';
import { describeSkip } from './skips.js';

export function statusOf(findings: Finding[], otherwise: Status): Status {
  if (findings.some(({ severity }) => severity === 'error')) return 'fail';
  return findings.some(({ severity }) => severity === 'warn') ? 'warn' : otherwise;
}

export function toolReports(evidence: Evidence, findings: Finding[]): ToolReport[] {
  const names = new Set(Array.from(listedItems(evidence, 'tools'), ({ name }) => name));
  const findingsOf = groupBy(findings, ({ subject }) => (subject.kind === 'tool' ? subject.name : null));
  const callsOf = groupBy(evidence.calls, ({ tool }) => tool);
  const skipOf = new Map(evidence.skips.map((skip) => [skip.tool, describeSkip(skip)]));
  const unexplained = evidence.target.kind === 'manifest' ? 'a manifest cannot be called' : 'not callable in this era';

  return Array.from(names, (name) => {
    const calls = callsOf.get(name) ?? [];
    return {
      name,
      status: statusOf(findingsOf.get(name) ?? [], calls.some(isExercised) ? 'pass' : 'untested'),
      called: calls.length > 0,
      ms: calls[0] ? Math.round(calls[0].ms) : null,
      skipReason: calls.length > 0 ? null : (skipOf.get(name) ?? unexplained),
      calls: calls.map((call) => ({ arguments: call.arguments, ms: Math.round(call.ms) })),
    };
  });
}
