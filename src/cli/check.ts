import { type CheckOptions, checkServer } from '../check/check-server.js';
import { reportOf } from '../check/gate.js';
import type { ServerReport } from '../model/report.js';
import type { Target } from '../model/target.js';
import { saveBaseline } from './baseline-flags.js';
import { checkOptionsOf } from './check-options.js';
import { EXIT_CODES } from './exit-codes.js';
import type { CheckFlags } from './options.js';
import { prepareOutputs } from './prepare-outputs.js';
import { savedFailures, saveFailures } from './save-failures.js';
import { settingsFileOf } from './settings/find.js';
import { type Request, refuseMixedTargets, targetOf } from './target-flags.js';
import { withProgress } from './terminal.js';
import { warmUp } from './warm-up.js';

export async function checkAndReport(
  target: Target,
  options: CheckOptions,
  flags: CheckFlags,
  amend = (report: ServerReport) => report,
): Promise<number> {
  prepareOutputs(flags);
  await savedFailures(flags.saveFailures);
  const whileStarting = (handshake: Promise<unknown>) => void warmUp(handshake, options);
  const checked = await withProgress((onProgress) => checkServer(target, { ...options, onProgress, whileStarting }));
  const report = reportOf([amend(checked.report)], flags);
  await (await import('./outputs.js')).print(report, flags);
  await saveBaseline(flags, [checked.snapshot], report.outcome, options.baseline);
  if (flags.saveFailures !== undefined) await saveFailures(flags.saveFailures, checked.report);
  return EXIT_CODES[report.outcome];
}

export async function runCheck(typed: Request, signal: AbortSignal): Promise<number> {
  const file = settingsFileOf(typed.flags);
  const request = file === undefined ? typed : await (await import('./settings/apply.js')).withSettings(typed, file);
  const { words, flags, serverCommand } = request;
  refuseMixedTargets(words, flags, serverCommand);
  if (file !== undefined) (await import('./settings/announce.js')).announce(file, request, typed);
  if (flags.targets !== undefined) return (await import('./fleet.js')).runFleet(flags.targets, flags, signal);
  if (flags.config !== undefined || flags.installed) return (await import('./config.js')).runConfig(flags, signal);
  const target = targetOf(words, flags, serverCommand);
  if (flags.against !== undefined) return (await import('./against.js')).runAgainst(target, flags, signal);
  return checkAndReport(target, await checkOptionsOf(flags, signal), flags);
}
