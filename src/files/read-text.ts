import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { LIMITS } from '../model/limits.js';
import { UsageError } from '../model/usage-error.js';
import { fileError } from './file-error.js';

async function readBytes(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    const stats = fs.statSync(file);
    if (stats.isFile() && stats.size > 0 && stats.size <= LIMITS.inputFileBytes) return fs.readFileSync(file);
    // A pipe has no size to look at first.
    const stream = fs.createReadStream(file, { highWaterMark: 2 ** 20 });
    for await (const chunk of stream) {
      chunks.push(chunk);
      if (stream.bytesRead > LIMITS.inputFileBytes)
        throw new Error(`it is over ${LIMITS.inputFileBytes / 2 ** 20} MiB`);
    }
  } catch (error) {
    throw fileError('read', file, error);
  }
  return Buffer.concat(chunks);
}

/** UTF-16 shows in its byte order mark or, since these files start with ASCII, in a zero byte. */
function utf16Order([first, second]: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : undefined;
}

/** Every input file is read here, so that a BOM, UTF-16 or CRLF makes no difference to any of them. */
export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file);
  const order = utf16Order(bytes);
  const text = new TextDecoder(order ?? 'utf-8').decode(bytes);
  if (!order && !isUtf8(bytes)) {
    const line = text.slice(0, text.indexOf('\ufffd')).split('\n').length;
    throw new UsageError(`${file}, line ${line}: the text is not UTF-8 or UTF-16. Save the file as UTF-8`);
  }
  return text.replace(/\r\n?/g, '\n');
}
