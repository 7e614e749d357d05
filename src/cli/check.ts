import { type CheckOptions, checkServer, reportOf } from '../check/check-server.js';
import { outcomeOf } from '../check/gate.js';
import { DEFAULTS } from '../model/limits.js';
import type { ServerReport } from '../model/report.js';
import type { Target } from '../model/target.js';
import { loadBaseline, saveBaseline } from './baseline-flags.js';
import { probeOptionsOf } from './call-flags.js';
import { clientsOf } from './client-flags.js';
import { EXIT_CODES } from './exit-codes.js';
import { launcher } from './launcher.js';
import type { CheckFlags } from './options.js';
import { prepareOutputs, print } from './outputs.js';
import type { Invocation } from './program.js';
import { ruleNamed } from './rules.js';
import { savedFailures, saveFailures } from './save-failures.js';
import { targetOf } from './target-flags.js';
import { withProgress } from './terminal.js';

export async function checkAndReport(
  target: Target,
  options: Omit<CheckOptions, 'ignore'>,
  flags: CheckFlags,
  amend = (report: ServerReport) => report,
): Promise<number> {
  const ignore = (flags.ignore ?? []).map((id) => ruleNamed(id).id);
  const judging = { ignore, clients: clientsOf(flags.client), serverName: flags.serverName };
  prepareOutputs(flags);
  await savedFailures(flags.saveFailures);
  const checked = await withProgress((onProgress) =>
    checkServer(target, { ...options, ...judging, record: flags.record, launcher: launcher(), onProgress }),
  );
  const report = reportOf([amend(checked.report)]);
  await print(report, flags);
  const outcome = outcomeOf(report, { ...flags, usesBaseline: flags.baseline !== undefined });
  await saveBaseline(flags, [checked.snapshot], outcome, options.baseline);
  if (flags.saveFailures !== undefined) await saveFailures(flags.saveFailures, checked.report);
  return EXIT_CODES[outcome];
}

export async function runCheck(
  words: string[],
  flags: CheckFlags,
  { serverCommand, signal }: Invocation,
): Promise<number> {
  const target = targetOf(words, flags, serverCommand);
  const options = {
    ...(await probeOptionsOf(flags)),
    signal,
    beforeInstall: flags.beforeInstall,
    baseline: await loadBaseline(flags),
    historyDir: flags.history === false ? undefined : (flags.historyDir ?? DEFAULTS.historyDir),
  };
  return checkAndReport(target, options, flags);
}
