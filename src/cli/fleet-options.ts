import type { Command } from 'commander';
import { numberBetween } from './options.js';

export interface FleetFlags {
  targets?: string;
  concurrency?: number;
  perHost?: number;
  outDir?: string;
  resume?: boolean;
  shard?: string;
}

export function addFleetOptions(command: Command): void {
  const count = numberBetween(1, 256, 'a whole number from 1 to 256', { isWhole: true });
  command
    .optionsGroup('Fleets (nothing is called, unless you ask):')
    .option('--targets <file>', 'check a list of servers, one a line')
    .option('--concurrency <count>', 'how many to check at once', count)
    .option('--per-host <count>', 'how many to check at once on one host', count)
    .option('--out-dir <folder>', 'save each result there as it ends')
    .option('--resume', 'skip the servers that --out-dir has a result for')
    .option('--shard <I/N>', 'check only the Ith of N parts of the list');
}

export function addMergeOptions(command: Command): void {
  command.description('Join the results of shards into one report.').argument('<FOLDER...>');
}

export function paceOf({ concurrency = 8, perHost = 4 }: FleetFlags, signal: AbortSignal) {
  return { concurrency, perHost, signal };
}
