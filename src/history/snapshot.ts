import { type Evidence, HANDSHAKE, type ListName } from '../model/evidence.js';
import { isUnknownMethod } from '../model/failure-kinds.js';
import { type Json, sortKeys, stringAt } from '../model/json.js';
import type { ServerReport } from '../model/report.js';
import type { KnownFinding, Snapshot } from '../model/snapshot.js';
import { HIDDEN_TEXT_RULES } from '../rules/drift/edits.js';
import type { Masker } from '../text/mask.js';

function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const byKey = new Map(Array.from(items, (item) => [keyOf(item), item]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key) as T);
}

export function findingKey({ rule, severity, check, subject: { kind, name, path } }: KnownFinding): string {
  return JSON.stringify([rule, severity, check, kind, name, path]);
}

/** Undefined when there was no connection, and so nothing to keep or compare. The report has been masked already. */
export function snapshotOf(evidence: Evidence, report: ServerReport, masker: Masker): Snapshot | undefined {
  const { listings, limits } = evidence;
  if (listings.length === 0) return undefined;
  const itemsOf = (list: ListName): Json[] => {
    const items = listings.flatMap(({ lists }) => lists[list]?.items ?? []).map((item) => sortKeys(masker.json(item)));
    return sortedBy(items, (item) => `${stringAt(item, 'name')} ${JSON.stringify(item)}`);
  };
  const isCutShort = (list: ListName) =>
    listings.some(({ lists }) => {
      const stop = lists[list]?.stop;
      return stop !== undefined && !(stop.kind === 'failed' && isUnknownMethod(stop.failure) && list !== 'tools');
    });
  const counted = report.score.checks.filter(({ id, earned }) => earned !== null && id !== 'fast');
  const findings = report.findings
    .filter(({ rule, severity }) => severity === 'error' || HIDDEN_TEXT_RULES.includes(rule))
    .map(({ rule, severity, check, subject }) => ({ rule, severity, check, subject }));
  return {
    name: report.name,
    clientCapabilities: evidence.clientCapabilities,
    complete:
      !isCutShort('tools') &&
      !limits.some(({ checks, during }) => during === HANDSHAKE || checks.includes('lists-tools')),
    checks: Object.fromEntries(counted.map(({ id, status }) => [id, status])),
    findings: sortedBy(findings, findingKey),
    instructions: report.instructions,
    tools: itemsOf('tools'),
    prompts: isCutShort('prompts') ? null : itemsOf('prompts'),
    // Resources themselves are left out, because they come and go with the server's data.
    resourceTemplates: isCutShort('resourceTemplates') ? null : itemsOf('resourceTemplates'),
  };
}

/** A snapshot to store in place of an earlier one. What this run could not see is kept, so that nothing is forgotten. */
export function carryForward(snapshot: Snapshot, earlier: Snapshot | undefined): Snapshot {
  if (!earlier) return snapshot;
  const unjudged = earlier.findings.filter(
    ({ check }) => check !== null && earlier.checks[check] && !snapshot.checks[check],
  );
  return {
    ...snapshot,
    checks: { ...earlier.checks, ...snapshot.checks },
    findings: sortedBy([...snapshot.findings, ...unjudged], findingKey),
    prompts: snapshot.prompts ?? earlier.prompts,
    resourceTemplates: snapshot.resourceTemplates ?? earlier.resourceTemplates,
  };
}
