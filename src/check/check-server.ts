import { historyKey } from '../history/key.js';
import { snapshotOf } from '../history/snapshot.js';
import type { ClientOptions } from '../model/clients.js';
import type { Origin } from '../model/entry.js';
import type { Evidence } from '../model/evidence.js';
import type { ProbeOptions } from '../model/options.js';
import { PRODUCT } from '../model/product.js';
import type { ServerReport } from '../model/report.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import type { Waiver } from '../model/waiver.js';
import { RULES } from '../rules/index.js';
import { secretsInEvidence } from '../rules/trust/secret-sightings.js';
import { credentialsOf, maskerFor } from '../targets/credentials.js';
import { labelOf } from '../targets/label.js';
import { readManifest } from '../targets/manifest.js';
import { readRecording, writeRecording } from '../targets/recording.js';
import type { Masker } from '../text/mask.js';
import { assemble, ownName } from './assemble.js';
import { changesOf } from './changes.js';
import { clientReports } from './client-reports.js';
import { installAdviceOf } from './install-advice.js';
import { judge } from './judge.js';
import { compareWithBaseline, compareWithHistory } from './remember.js';
import { addReproductions } from './reproduce.js';
import { rerunOf } from './rerun.js';
import { waiveForClients, waiversFor } from './waivers.js';

export interface CheckOptions extends ProbeOptions, Partial<ClientOptions> {
  ignore: string[];
  waivers?: Waiver[];
  /** What a file calls the server, and where. */
  entry?: { name: string | null; origin: Origin };
  /** Where to save the evidence. */
  record?: string;
  /** Where the history is. Without it none is read or written. */
  historyDir?: string;
  /** What to compare with instead of the history. Empty when this run is the first. */
  baseline?: Snapshot[];
  /** Stands in for the last run, where there is no history. */
  previous?: Snapshot;
  beforeInstall?: boolean;
  /** How the commands that reproduce findings start. */
  launcher?: string;
  /** How they name the server, where a file does that better than its command or URL would. */
  rerunAs?: string;
}

export interface Checked {
  report: ServerReport;
  /** Undefined when there was no connection. */
  snapshot: Snapshot | undefined;
  /** Raw. Whatever is taken from it for a report must go through `masker`. */
  evidence: Evidence;
  masker: Masker;
}

async function evidenceFor(target: Target, options: CheckOptions, credentials: string[]): Promise<Evidence> {
  if (target.kind === 'replay') return readRecording(target.file);
  const evidence =
    target.kind === 'manifest'
      ? await readManifest(target.file)
      : await (await import('../probes/gather.js')).gather(target, labelOf(target), options, credentials);
  evidence.sightings.push(...secretsInEvidence(evidence, credentials).slice(0, 10_000));
  return evidence;
}

/** A server that the baseline of a set doesn't have is new, and so are all its errors. */
export function earlierSelf(
  baseline: Snapshot[],
  { name }: ServerReport,
  { entry }: CheckOptions,
): Snapshot | 'new' | undefined {
  if (baseline.length === 0 || (baseline.length === 1 && !entry)) return baseline[0];
  return baseline.find((each) => each.name === name) ?? 'new';
}

async function compare(target: Target, report: ServerReport, snapshot: Snapshot, options: CheckOptions): Promise<void> {
  const { historyDir: folder, baseline, ignore } = options;
  // A replay is an old run, and must not pass for the latest one.
  if (folder !== undefined && target.kind !== 'replay') {
    await compareWithHistory(report, snapshot, {
      folder,
      key: historyKey(target, snapshot.clientCapabilities),
      ignore,
    });
  }
  if (options.previous) {
    report.changes = changesOf({ before: options.previous, after: snapshot }, ignore);
    report.comparison = { with: 'history', since: null, newErrors: [] };
  }
  if (baseline) compareWithBaseline(report, snapshot, earlierSelf(baseline, report, options), ignore);
  if (report.status === 'pass' && report.changes.some(({ severity }) => severity !== 'info')) report.status = 'warn';
}

export async function checkServer(target: Target, options: CheckOptions): Promise<Checked> {
  const credentials = [...new Set(credentialsOf(target, options.args))];
  const early = maskerFor(target, credentials);
  const onProgress = options.onProgress && ((activity: string) => options.onProgress?.(early.text(activity)));
  const evidence = await evidenceFor(target, { ...options, onProgress }, credentials).catch((error) => {
    throw error instanceof UsageError ? new UsageError(maskerFor(target, credentials).text(error.message)) : error;
  });
  // An interrupted run must not be recorded or remembered.
  options.signal?.throwIfAborted();
  // A login has added to the credentials by now.
  const masker = maskerFor(target, credentials);
  if (target.kind === 'stdio' || target.kind === 'http') evidence.rerun = rerunOf(target, options, masker);
  if (evidence.rerun && options.rerunAs) evidence.rerun.target = options.rerunAs;
  if (options.record) await writeRecording(options.record, masker.json(evidence));
  const name = options.entry?.name ?? ownName(evidence);
  const waivers = waiversFor(name, options.waivers);
  const judgement = judge(evidence, RULES, options.ignore, waivers);
  addReproductions([...judgement.findings, ...judgement.waived], evidence, options.launcher ?? PRODUCT.name);
  const report = assemble(evidence, judgement, masker, name);
  report.origin = options.entry?.origin ?? (target.kind === 'manifest' ? { file: target.file, line: null } : null);
  report.clients = clientReports(evidence, report, { ...options, clients: options.clients ?? [] }, masker);
  waiveForClients(report, waivers);
  const snapshot = snapshotOf(evidence, report, masker);
  if (snapshot) await compare(target, report, snapshot, options);
  if (options.beforeInstall) report.installAdvice = installAdviceOf(report);
  return { report, snapshot, evidence, masker };
}
