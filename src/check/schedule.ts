import type { Entry } from '../model/entry.js';

export interface Pace {
  concurrency: number;
  perHost: number;
  signal?: AbortSignal;
}

export async function forEachEntry<Each extends Entry>(
  entries: readonly Each[],
  { signal }: Pace,
  job: (entry: Each, index: number) => Promise<void>,
): Promise<void> {
  for (const [index, entry] of entries.entries()) {
    signal?.throwIfAborted();
    await job(entry, index);
  }
}
