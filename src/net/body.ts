import { LIMITS, LimitError } from '../model/limits.js';
import type { HttpResponse } from './response.js';

/** Counts bytes after decompression and stops at the limit, so a compression bomb costs no more than that. */
export async function readBody(response: HttpResponse, maxBytes: number = LIMITS.messageBytes): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > maxBytes) throw new LimitError('messageBytes');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** The Content-Type in lower case, without its parameters. */
export function mediaType(response: HttpResponse): string | null {
  return response.headers['content-type']?.split(/[;,]/, 1)[0]?.trim().toLowerCase() || null;
}
