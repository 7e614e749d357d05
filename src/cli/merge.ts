import type { CheckFlags } from './options.js';

export async function runMerge(_paths: string[], _flags: CheckFlags): Promise<number> {
  throw new Error('not built');
}
