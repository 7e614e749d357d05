import type { CheckFlags } from './options.js';

export async function runFleet(_file: string, _flags: CheckFlags, _signal: AbortSignal): Promise<number> {
  throw new Error('not built');
}
