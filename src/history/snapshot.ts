import type { Evidence, ListName } from '../model/evidence.js';
import { type Json, sortKeys, stringAt } from '../model/json.js';
import type { ServerReport } from '../model/report.js';
import type { KnownFinding, Snapshot } from '../model/snapshot.js';
import { HIDDEN_TEXT_RULES } from '../rules/drift/edits.js';
import type { Masker } from '../text/mask.js';

/** Resources are left out, because they come and go with the server's data. */
const KEPT_LISTS = ['tools', 'prompts', 'resourceTemplates'] as const;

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
    listings.some(({ lists: { [list]: listed } }) => listed?.stop && (list === 'tools' || listed.items.length > 0));
  const counted = report.score.checks.filter(({ id, earned }) => earned !== null && id !== 'fast');
  const findings = report.findings
    .filter(({ rule, severity }) => severity === 'error' || HIDDEN_TEXT_RULES.includes(rule))
    .map(({ rule, severity, check, subject }) => ({ rule, severity, check, subject }));
  return {
    name: report.name,
    clientCapabilities: evidence.clientCapabilities,
    complete: !KEPT_LISTS.some(isCutShort) && !limits.some(({ checks }) => checks.includes('lists-tools')),
    checks: Object.fromEntries(counted.map(({ id, status }) => [id, status])),
    findings: sortedBy(findings, findingKey),
    instructions: report.instructions,
    tools: itemsOf('tools'),
    prompts: itemsOf('prompts'),
    resourceTemplates: itemsOf('resourceTemplates'),
  };
}
