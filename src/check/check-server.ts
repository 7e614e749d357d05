import type { Evidence } from '../model/evidence.js';
import type { ProbeOptions } from '../model/options.js';
import { PRODUCT } from '../model/product.js';
import type { Report, ServerReport } from '../model/report.js';
import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { RULES } from '../rules/index.js';
import { credentialsOf } from '../targets/credentials.js';
import { labelOf } from '../targets/label.js';
import { readManifest } from '../targets/manifest.js';
import { damagedRecording, readRecording, writeRecording } from '../targets/recording.js';
import { createMasker, type Masker } from '../text/mask.js';
import { assemble } from './assemble.js';
import { judge } from './judge.js';

export interface CheckOptions extends ProbeOptions {
  ignore: string[];
  /** Where to save the evidence. */
  record?: string;
}

async function evidenceFor(target: Target, options: CheckOptions): Promise<Evidence> {
  if (target.kind === 'manifest') return readManifest(target.file);
  if (target.kind === 'replay') return readRecording(target.file);
  const { gather } = await import('../probes/gather.js');
  return gather(target, labelOf(target), options);
}

function reportOnRecording(file: string, evidence: Evidence, ignore: string[], masker: Masker): ServerReport {
  try {
    const judgement = judge(evidence, RULES, ignore);
    if (judgement.broken.length === 0) return assemble(evidence, judgement, masker);
  } catch {
    // Only the outline of a recording is checked on reading, so damage further in shows here.
  }
  throw damagedRecording(file);
}

export async function checkServer(target: Target, options: CheckOptions): Promise<ServerReport> {
  const masker = createMasker(credentialsOf(target, options.args));
  const onProgress = options.onProgress && ((activity: string) => options.onProgress?.(masker.text(activity)));
  const evidence = await evidenceFor(target, { ...options, onProgress }).catch((error) => {
    throw error instanceof UsageError ? new UsageError(masker.text(error.message)) : error;
  });
  if (options.record) await writeRecording(options.record, masker.json(evidence));
  if (target.kind === 'replay') return reportOnRecording(target.file, evidence, options.ignore, masker);
  return assemble(evidence, judge(evidence, RULES, options.ignore), masker);
}

export function reportOf(servers: ServerReport[]): Report {
  return { schemaVersion: 1, tool: PRODUCT, servers };
}
