import { readJson } from '../files/read-json.js';
import { writeFile } from '../files/write-file.js';
import { type Evidence, emptyEvidence } from '../model/evidence.js';
import { dig, isObject } from '../model/json.js';
import { PRODUCT } from '../model/product.js';
import { UsageError } from '../model/usage-error.js';

const FORMAT = 'mcproof-recording';
const FORMAT_VERSION = 1;

export function damagedRecording(file: string): UsageError {
  return new UsageError(`${file} is a damaged recording. Record it again with --record`);
}

/** The evidence must have been masked. */
export function writeRecording(file: string, evidence: Evidence): Promise<void> {
  const recording = { format: FORMAT, formatVersion: FORMAT_VERSION, tool: PRODUCT, evidence };
  return writeFile(file, `${JSON.stringify(recording)}\n`);
}

export async function readRecording(file: string): Promise<Evidence> {
  const recording = await readJson(file);
  if (dig(recording, 'format') !== FORMAT) {
    throw new UsageError(`${file} is not a recording made with --record. For a saved tool list, use --manifest`);
  }
  const version = dig(recording, 'formatVersion');
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    throw new UsageError(
      `${file} has format version ${version}, and this mcproof reads up to ${FORMAT_VERSION}. Update mcproof`,
    );
  }
  const evidence = dig(recording, 'evidence');
  const outline = Object.entries(emptyEvidence({ kind: 'manifest', label: file }));
  const fits = ([key, empty]: [string, unknown]) => {
    const value = dig(evidence, key);
    return Array.isArray(empty) ? Array.isArray(value) : isObject(empty) ? isObject(value) : value !== undefined;
  };
  if (version !== FORMAT_VERSION || !outline.every(fits)) throw damagedRecording(file);
  return evidence as unknown as Evidence;
}
