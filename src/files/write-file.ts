import { accessSync, appendFileSync, constants, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UsageError } from '../model/usage-error.js';
import { fileError } from './file-error.js';

/** Fails before a long check rather than after it. */
export function prepareToWrite(file: string): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: 'EISDIR' });
    if (!existing) mkdirSync(dirname(resolve(file)), { recursive: true });
    accessSync(existing ? file : dirname(resolve(file)), constants.W_OK);
  } catch (error) {
    throw fileError('write', file, error);
  }
}

export function appendToFile(file: string, text: string): void {
  prepareToWrite(file);
  try {
    appendFileSync(file, text);
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** Replaces a file whole or not at all. */
export async function writeFile(file: string, text: string): Promise<void> {
  prepareToWrite(file);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  try {
    // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
    const isSpecial = statSync(file, { throwIfNoEntry: false })?.isFile() === false;
    if (isSpecial) writeFileSync(file, text);
    else await writeFileAtomic(file, text);
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** Like `writeFile`, for text that is never in memory whole. It does not wait for the disk to flush. */
export async function writeChunks(file: string, chunks: Iterable<string>, signal?: AbortSignal): Promise<void> {
  prepareToWrite(file);
  const { rename, rm, writeFile: writeParts } = await import('node:fs/promises');
  const existing = statSync(file, { throwIfNoEntry: false });
  const isSpecial = existing?.isFile() === false;
  const path = existing?.isFile() ? realpathSync(file) : file;
  const draft = isSpecial ? path : `${path}.${process.pid}.tmp`;
  try {
    await writeParts(draft, chunks, { mode: existing?.mode, signal });
    if (!isSpecial) await rename(draft, path);
  } catch (error) {
    if (!isSpecial) await rm(draft, { force: true }).catch(() => {});
    throw error instanceof UsageError ? error : fileError('write', file, error);
  }
}
