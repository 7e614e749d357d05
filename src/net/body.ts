import { LIMITS, LimitError } from '../model/limits.js';
import { ByteCollector } from './byte-collector.js';
import type { HttpResponse } from './response.js';

/** Counts bytes after decompression and stops at the limit, so a compression bomb costs no more than that. */
export async function readBody(response: HttpResponse, maxBytes: number = LIMITS.messageBytes): Promise<Buffer> {
  const bytes = new ByteCollector();
  for await (const chunk of response.body) {
    if (bytes.size + chunk.length > maxBytes) throw new LimitError('messageBytes');
    bytes.add(chunk);
  }
  return bytes.take();
}

/** The text of a body that is no message, or at least its first `leastBytes`. The rest is not waited for. */
export async function readStart(response: HttpResponse, leastBytes = 65_536): Promise<string> {
  const bytes = new ByteCollector();
  for await (const chunk of response.body) {
    bytes.add(chunk);
    if (bytes.size > leastBytes) break;
  }
  return new TextDecoder().decode(bytes.take());
}

/** The Content-Type in lower case, without its parameters. */
export function mediaType(response: HttpResponse): string | null {
  return response.headers['content-type']?.split(/[;,]/, 1)[0]?.trim().toLowerCase() || null;
}
