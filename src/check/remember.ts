import { carryForward, findingKey } from '../history/snapshot.js';
import { HistoryStore } from '../history/store.js';
import type { ServerReport } from '../model/report.js';
import type { Snapshot } from '../model/snapshot.js';
import { UsageError } from '../model/usage-error.js';
import { changesOf } from './changes.js';

/** Adds to a report what changed since the last run of the same target, and keeps this run for the next. */
export async function compareWithHistory(
  report: ServerReport,
  snapshot: Snapshot,
  { folder, key, ignore }: { folder: string; key: string; ignore: string[] },
): Promise<void> {
  const store = new HistoryStore(folder);
  try {
    const last = await store.latest(key);
    const changes = last ? changesOf({ before: last.snapshot, after: snapshot }) : [];
    report.changes = changes.filter(({ rule }) => !ignore.includes(rule));
    report.comparison = { with: last ? 'history' : 'nothing', since: last?.at ?? null, newErrors: [] };
    // A run that saw only part of a list would make the rest look new the next time.
    const kept = carryForward(snapshot, last?.snapshot);
    const isNews = snapshot.complete && JSON.stringify(last?.snapshot) !== JSON.stringify(kept);
    if (isNews) await store.add(key, { at: new Date().toISOString(), target: report.target, changes, snapshot: kept });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    store.problems.push(error.message);
  }
  report.limitations.push(...store.problems.map((problem) => `History: ${problem}.`));
}

/** Replaces the report's changes with those since a baseline. With none yet, this run becomes it and nothing is new. */
export function compareWithBaseline(
  report: ServerReport,
  snapshot: Snapshot,
  earlier: Snapshot | 'new' | undefined,
  ignore: string[],
): void {
  const baseline = earlier === 'new' ? undefined : earlier;
  const known = new Set(earlier === 'new' ? [] : (baseline ?? snapshot).findings.map(findingKey));
  const newErrors = report.findings.filter(
    (finding) => finding.severity === 'error' && !known.has(findingKey(finding)),
  );
  report.changes = baseline ? changesOf({ before: baseline, after: snapshot }, ignore) : [];
  const { toolsCalled, toolsExercised } = report.coverage;
  const stopped = baseline?.checks['good-inputs'] !== undefined && toolsCalled > 0 && toolsExercised === 0;
  report.comparison = {
    with: baseline ? 'baseline' : 'nothing',
    since: null,
    newErrors: newErrors.map(({ fingerprint }) => fingerprint),
    ...(stopped && { toolsStoppedWorking: true }),
  };
  if (stopped)
    report.limitations.push("Tools worked in the baseline's run and none does now, so the baseline's gate is not met.");
}
