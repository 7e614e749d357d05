import type { Outcome } from '../../model/report.js';
import { unusableEntry } from '../../rules/fleet/unusable-entry.js';
import type { ListEntry } from '../../targets/list.js';
import { checkEntry } from '../check-entry.js';
import type { CheckOptions } from '../check-server.js';
import { type Gate, gated } from '../gate.js';
import { forEachEntry, type Pace } from '../schedule.js';
import { listMasker } from './list-masker.js';
import type { Plan } from './plan.js';
import type { ShardStore } from './store.js';

export interface ShardOptions {
  check: CheckOptions;
  gate: Gate;
  pace: Pace;
  resumes: boolean;
  /** Gets the outcomes of the saved results that are kept. */
  onStart(kept: Outcome[]): void;
  onResult(outcome: Outcome): void;
}

/** Leaves a result in the store for each of the plan's slots. */
export async function runShard(plan: Plan, store: ShardStore, options: ShardOptions): Promise<void> {
  const { check, gate, pace, resumes, onStart, onResult } = options;
  await store.begin({ resumes });
  const kept: Outcome[] = [];
  const pending = plan.run.slots.flatMap((slot, index) => {
    const saved = resumes ? store.readIfSound(slot) : undefined;
    // A variable or file that was missing may be there now.
    if (!saved || saved.findings.some(({ rule }) => rule === unusableEntry.id))
      return { ...(plan.entries[index] as ListEntry), slot };
    kept.push(saved.outcome);
    return [];
  });
  onStart(kept);
  const mask = listMasker(plan.credentials);
  await forEachEntry(pending, pace, async ({ name, origin, target, slot }) => {
    const { report } = await checkEntry({ name, origin, target }, check);
    const result = gated(mask(report), gate);
    await store.write(slot, result);
    onResult(result.outcome);
  });
  store.keepOnly(plan.run.slots);
}
