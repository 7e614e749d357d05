import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CheckOptions } from '../check/check-server.js';
import { comparableOptions, type Plan, planOf } from '../check/fleet/plan.js';
import { runShard } from '../check/fleet/run-shard.js';
import { ShardStore } from '../check/fleet/store.js';
import { fileError } from '../files/file-error.js';
import { counted, formatNumber } from '../model/phrases.js';
import type { Outcome } from '../model/report.js';
import { readList } from '../targets/list.js';
import { fleetOptionsOf } from './fleet-flags.js';
import { paceOf } from './fleet-options.js';
import { reportFleet } from './fleet-outputs.js';
import type { CheckFlags } from './options.js';
import { prepareOutputs } from './outputs.js';
import { ProgressBar } from './progress-bar.js';
import { tell } from './terminal.js';

/** It goes when the process exits, which covers an error and a second Ctrl-C too. */
function temporaryFolder(): string {
  try {
    const folder = mkdtempSync(join(tmpdir(), 'mcproof-fleet-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    return folder;
  } catch (error) {
    throw fileError('write', tmpdir(), error);
  }
}

async function checkAll(plan: Plan, store: ShardStore, check: CheckOptions, flags: CheckFlags, signal: AbortSignal) {
  const total = plan.entries.length;
  const resumes = flags.resume === true;
  const bar = new ProgressBar(total);
  function onStart(kept: Outcome[]): void {
    for (const outcome of kept) bar.add(outcome);
    const saved = resumes ? `; ${counted(kept.length, 'saved result')} can be kept` : '';
    tell(`checking ${counted(total - kept.length, 'server')}${saved}`);
    bar.start();
  }
  const onResult = (outcome: Outcome) => bar.add(outcome);
  try {
    await runShard(plan, store, { check, gate: flags, pace: paceOf(flags, signal), resumes, onStart, onResult });
  } finally {
    bar.stop();
    if (flags.outDir !== undefined && bar.done > 0 && bar.done < total)
      tell(`${formatNumber(bar.done)} of ${counted(total, 'result')} saved in ${store.folder}. --resume goes on`);
  }
}

export async function runFleet(file: string, flags: CheckFlags, signal: AbortSignal): Promise<number> {
  const options = await fleetOptionsOf(flags, signal);
  const list = await readList(file, options);
  prepareOutputs(flags, [file]);
  const plan = planOf(file, list, flags.shard ?? { index: 1, count: 1 }, comparableOptions(options, flags));
  const store = ShardStore.within(flags.outDir ?? temporaryFolder(), plan.run);
  await checkAll(plan, store, options, flags, signal);
  return reportFleet([store], flags, signal);
}
