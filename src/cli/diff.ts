import { changesOf } from '../check/changes.js';
import { checkServer } from '../check/check-server.js';
import { type ChangeGate, failsOnChanges } from '../check/gate.js';
import { readJson } from '../files/read-json.js';
import { storedKindOf } from '../files/stored-format.js';
import { toJson } from '../formats/json.js';
import { formatChanges } from '../formats/text/changes.js';
import { parseBaseline } from '../history/baseline.js';
import { parseEntry } from '../history/store.js';
import type { Snapshot } from '../model/snapshot.js';
import { UsageError } from '../model/usage-error.js';
import { EXIT_CODES } from './exit-codes.js';
import { probeOptionsOf } from './flags/calls.js';
import type { ListingFlags } from './options/types.js';
import { printOut } from './output/stdout.js';
import { textOptions } from './output/terminal.js';

async function snapshotIn(file: string): Promise<Snapshot> {
  const value = await readJson(file);
  const kind = storedKindOf(value);
  if (kind === 'snapshot') return parseEntry(value, file).snapshot;
  if (kind === 'baseline') return parseBaseline(value, file)[0] as Snapshot;
  const { snapshot } = await checkServer(
    { kind: kind ? 'replay' : 'manifest', file },
    { ...(await probeOptionsOf({})), ignore: [] },
  );
  if (!snapshot) throw new UsageError(`${file} records a run that never connected, so it has nothing to compare`);
  return snapshot;
}

export async function runDiff([first = '', second = '']: string[], flags: ListingFlags & ChangeGate): Promise<number> {
  const changes = changesOf({ before: await snapshotIn(first), after: await snapshotIn(second) });
  await printOut(flags.json ? toJson({ changes }) : formatChanges(changes, textOptions(flags)));
  return failsOnChanges(changes, flags) ? EXIT_CODES.failed : EXIT_CODES.passed;
}
