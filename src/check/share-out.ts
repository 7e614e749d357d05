import type { Entry } from '../model/entry.js';
import { CrowdedOut } from './crowding.js';
import { forEachEntry, type Pace } from './schedule.js';
import type { CheckOptions } from './types.js';

type Share = Pick<CheckOptions, 'sharedBy' | 'mayDefer' | 'earlierStarts'>;

export interface Sharing {
  first: number;
  /** Among how many the memory is divided for those that outgrew their first share, once the others are done. */
  second(deferred: number): number;
  /** A user must not be asked to log in twice. */
  mayDefer: boolean;
}

/** Runs a check for each entry with an even share of the memory, and then again for those that needed more. */
export async function shareOut<Each extends Entry>(
  entries: readonly Each[],
  pace: Pace,
  { first, second, mayDefer }: Sharing,
  check: (entry: Each, share: Share, index: number) => Promise<void>,
): Promise<void> {
  const deferred: { index: number; earlierStarts: number }[] = [];
  await forEachEntry(entries, pace, (entry, index) =>
    check(entry, { sharedBy: first, mayDefer }, index).catch((error) => {
      if (!(error instanceof CrowdedOut)) throw error;
      deferred.push({ index, earlierStarts: error.starts });
    }),
  );
  if (deferred.length === 0) return;
  const sharedBy = Math.min(first, second(deferred.length));
  for (const { index, earlierStarts } of deferred) {
    pace.signal?.throwIfAborted();
    await check(entries[index] as Each, { sharedBy, earlierStarts }, index);
  }
}
