import { checkConfig } from '../check/config-set.js';
import { saveBaseline } from './baseline-flags.js';
import { hasConsent } from './config-consent.js';
import { configOptionsOf, configSetOf } from './config-flags.js';
import { EXIT_CODES } from './exit-codes.js';
import { paceOf } from './fleet-options.js';
import type { CheckFlags } from './options.js';
import { prepareOutputs, print } from './outputs.js';
import { tell, withProgress } from './terminal.js';

export async function runConfig(flags: CheckFlags, signal: AbortSignal): Promise<number> {
  const set = await configSetOf(flags);
  prepareOutputs(flags, flags.config ?? set.files);
  const options = await configOptionsOf(flags, signal);
  if (flags.installed && !(await hasConsent(set.entries, flags.yes ?? false, signal))) {
    tell('nothing was started');
    return EXIT_CODES.untested;
  }
  const { report, snapshots } = await withProgress((onProgress) =>
    checkConfig(set, { ...options, onProgress }, paceOf(flags, signal), flags),
  );
  await print(report, flags);
  await saveBaseline(flags, snapshots, report.outcome, options.baseline, set.unselected);
  return EXIT_CODES[report.outcome];
}
