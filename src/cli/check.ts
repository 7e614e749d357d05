import { resolve } from 'node:path';
import { checkServer, reportOf } from '../check/check-server.js';
import { outcomeOf } from '../check/gate.js';
import { prepareToWrite, writeFile } from '../files/write-file.js';
import { formatJson } from '../formats/json.js';
import { formatText } from '../formats/text/report.js';
import type { ProbeOptions } from '../model/options.js';
import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { probeOptionsOf } from './call-flags.js';
import { EXIT_CODES } from './exit-codes.js';
import type { CheckFlags, ReportFlags } from './options.js';
import type { Invocation } from './program.js';
import { ruleNamed } from './rules.js';
import { targetOf } from './target-flags.js';
import { textOptions, withProgress } from './terminal.js';

function prepareOutputs(flags: CheckFlags): void {
  const outputs = [flags.output, flags.record].filter((file) => file !== undefined);
  const files = [flags.manifest, flags.replay, flags.args, ...outputs].flatMap((file) => (file ? resolve(file) : []));
  const clash = outputs.find((output) => files.filter((file) => file === resolve(output)).length > 1);
  if (clash) throw new UsageError(`${clash} is named twice, and would be overwritten`);
  for (const file of outputs) prepareToWrite(file);
}

export async function checkAndReport(target: Target, options: ProbeOptions, flags: ReportFlags): Promise<number> {
  if (flags.json && flags.format && flags.format !== 'json') {
    throw new UsageError(`--json and --format ${flags.format} contradict each other`);
  }
  const ignore = (flags.ignore ?? []).map((id) => ruleNamed(id).id);
  prepareOutputs(flags);
  const server = await withProgress((onProgress) =>
    checkServer(target, { ...options, ignore, record: flags.record, onProgress }),
  );
  const report = reportOf([server]);

  const layout = textOptions({ verbose: flags.verbose, toFile: flags.output !== undefined });
  const text = flags.json || flags.format === 'json' ? formatJson(report) : formatText(report, layout);
  if (flags.output === undefined) process.stdout.write(text);
  else await writeFile(flags.output, text);
  return EXIT_CODES[outcomeOf(report, { strict: flags.strict ?? false, failUnder: flags.failUnder })];
}

export async function runCheck(
  words: string[],
  flags: CheckFlags,
  { serverCommand, signal }: Invocation,
): Promise<number> {
  const target = targetOf(words, flags, serverCommand);
  return checkAndReport(target, { ...(await probeOptionsOf(flags)), signal }, flags);
}
