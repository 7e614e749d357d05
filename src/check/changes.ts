import type { Change, Comparison } from '../model/snapshot.js';
import { driftRules } from '../rules/drift/index.js';
import { findingOf } from './judge.js';

/** Behaviour first, rewording last. Both snapshots have been masked, so these are too. */
export function changesOf(comparison: Comparison, ignore: readonly string[] = []): Change[] {
  return driftRules
    .filter(({ id }) => !ignore.includes(id))
    .flatMap((rule) => Array.from(rule.find(comparison), (hit) => ({ ...findingOf(rule, hit), diff: hit.diff ?? [] })));
}
