import type { IncomingMessage } from 'node:http';
import { decode } from './decode.js';
import { NetworkError, toNetworkError } from './errors.js';
import type { Answer } from './pool.js';

export interface Redirect {
  status: number;
  from: URL;
  to: URL;
}

export interface HttpResponse {
  status: number;
  /** Names in lower case; repeats joined with ", ". */
  headers: Record<string, string>;
  /** After redirects. */
  url: URL;
  redirects: Redirect[];
  /** Decompressed, and readable once. Leaving the loop early discards the rest. */
  body: AsyncIterable<Buffer>;
  /** Plain bytes came under a Content-Encoding label. Known once the body's first bytes have been read. */
  falseEncoding: boolean;
  /** The IP address that answered. */
  address: string;
  /** Lets go of the body. A loop that is reading it ends without an error. */
  discard(): void;
}

export function toResponse({ message, address }: Answer, url: URL, redirects: Redirect[], signal: AbortSignal) {
  let discarded = false;
  const response: HttpResponse = {
    status: message.statusCode ?? 0,
    headers: joinHeaders(message.rawHeaders),
    url,
    redirects,
    body: body(),
    falseEncoding: false,
    address,
    discard() {
      discarded = true;
      // A body that has fully arrived leaves its connection fit for the next request.
      if (message.complete) message.resume();
      else message.destroy();
    },
  };

  async function* body(): AsyncGenerator<Buffer> {
    try {
      const label = response.headers['content-encoding'] ?? '';
      const onFalseLabel = () => {
        response.falseEncoding = true;
      };
      for await (const chunk of decode(received(message), label, onFalseLabel)) {
        if (discarded) return;
        signal.throwIfAborted();
        yield chunk;
      }
      // A body with no stated length ends with its connection, so an abort can look like a clean end.
      signal.throwIfAborted();
    } catch (error) {
      if (!discarded) throw signal.aborted ? signal.reason : toNetworkError(error);
    } finally {
      response.discard();
    }
  }

  return response;
}

async function* received(message: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* message;
  } catch {
    // A failed stream's iterator drops what it had buffered, which may be the whole reply.
    const buffered: Buffer | null = message.read();
    if (buffered) yield buffered;
    throw new NetworkError('ECONNRESET', 'the connection closed before the end of the body');
  }
}

/** Node's own `headers` keeps only the first of some repeated fields. */
function joinHeaders(raw: string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (let index = 0; index < raw.length; index += 2) {
    const [name = '', value = ''] = raw.slice(index, index + 2);
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), earlier === undefined ? value : `${earlier}, ${value}`);
  }
  return Object.fromEntries(headers);
}
