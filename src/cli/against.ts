import type { CheckFlags } from './options.js';

export async function runAgainst(_target: unknown, _flags: CheckFlags, _signal: AbortSignal): Promise<number> {
  throw new Error('not built');
}
