import { findShards } from '../check/fleet/find-shards.js';
import { reportFleet } from './fleet-outputs.js';
import type { CheckFlags } from './options.js';
import { prepareOutputs } from './prepare-outputs.js';

export async function runMerge(folders: string[], flags: CheckFlags): Promise<number> {
  const stores = findShards(folders);
  prepareOutputs(flags);
  return reportFleet(stores, flags);
}
