import { resolve } from 'node:path';
import { type CheckOptions, checkServer, reportOf } from '../check/check-server.js';
import { outcomeOf } from '../check/gate.js';
import { redact } from '../check/redact.js';
import { prepareToWrite, writeFile } from '../files/write-file.js';
import { formatJson } from '../formats/json.js';
import { formatText } from '../formats/text/report.js';
import { DEFAULTS } from '../model/limits.js';
import type { Report, ServerReport } from '../model/report.js';
import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { loadBaseline, saveBaseline } from './baseline-flags.js';
import { probeOptionsOf } from './call-flags.js';
import { clientsOf } from './client-flags.js';
import { EXIT_CODES } from './exit-codes.js';
import { launcher } from './launcher.js';
import type { CheckFlags } from './options.js';
import type { Invocation } from './program.js';
import { ruleNamed } from './rules.js';
import { savedFailures, saveFailures } from './save-failures.js';
import { targetOf } from './target-flags.js';
import { textOptions, withProgress } from './terminal.js';

export function prepareOutputs(flags: CheckFlags, inputs: (string | undefined)[] = []): void {
  if (flags.json && flags.format && flags.format !== 'json') {
    throw new UsageError(`--json and --format ${flags.format} contradict each other`);
  }
  const pathsOf = (files: (string | undefined)[]) => files.flatMap((file) => (file ? resolve(file) : []));
  const outputs = [flags.output, flags.record, flags.saveBaseline, flags.saveFailures].filter(
    (file) => file !== undefined,
  );
  const baseline = pathsOf([flags.baseline]).filter((path) => path !== pathsOf([flags.saveBaseline])[0]);
  const paths = [...pathsOf([flags.manifest, flags.replay, flags.args, ...inputs, ...outputs]), ...baseline];
  const clash = outputs.find((output) => paths.filter((path) => path === resolve(output)).length > 1);
  if (clash) throw new UsageError(`${clash} is named twice, and would be overwritten`);
  for (const file of outputs) prepareToWrite(file);
}

export async function print(report: Report, flags: CheckFlags): Promise<void> {
  const shown = flags.redact ? reportOf(report.servers.map((server, index) => redact(server, index + 1))) : report;
  const layout = textOptions({ verbose: flags.verbose, toFile: flags.output !== undefined });
  const text = flags.json || flags.format === 'json' ? formatJson(shown) : formatText(shown, layout);
  if (flags.output === undefined) process.stdout.write(text);
  else await writeFile(flags.output, text);
}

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
