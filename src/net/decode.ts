import { Readable, type Transform } from 'node:stream';
import { NetworkError } from './errors.js';

const ENCODINGS = new Set(['gzip', 'x-gzip', 'deflate', 'br', 'zstd']);
const MOST_LAYERS = 4;
const SNIFF_BYTES = 24;

/** Undoes a Content-Encoding as the bytes arrive. Labels that name no compression are ignored, as `fetch` does. */
export function decode(source: AsyncIterable<Buffer>, label: string, onFalseLabel: () => void): AsyncIterable<Buffer> {
  const layers = label
    .split(',')
    .map((name) => name.trim().toLowerCase())
    .filter((name) => ENCODINGS.has(name));
  if (layers.length > MOST_LAYERS) throw new NetworkError('BAD_ENCODING', 'the body is compressed too many times');
  return layers.reduceRight((chunks, encoding) => decodeLayer(chunks, encoding, onFalseLabel), source);
}

async function* decodeLayer(source: AsyncIterable<Buffer>, encoding: string, onFalseLabel: () => void) {
  const rest = source[Symbol.asyncIterator]();
  const head = await readHead(rest);
  if (head.length === 0) return;
  const chunks = (async function* () {
    yield head;
    yield* { [Symbol.asyncIterator]: () => rest };
  })();
  // Only gzip has a signature. A lone byte is an empty Brotli stream, which may happen to be printable.
  const isPlain = encoding.endsWith('gzip') ? head[0] !== 0x1f : head.length > 1 && looksLikeText(head);
  if (isPlain) onFalseLabel();
  yield* isPlain ? chunks : decompress(chunks, await createDecompressor(encoding, head));
}

/** Enough bytes to tell text from compressed data, without waiting beyond the end of a short event. */
async function readHead(chunks: AsyncIterator<Buffer>): Promise<Buffer> {
  let head = Buffer.alloc(0);
  while (head.length < SNIFF_BYTES && looksLikeText(head) && !head.includes('\n', 1)) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  return head;
}

function looksLikeText(head: Buffer): boolean {
  const text = new TextDecoder().decode(head.subarray(0, SNIFF_BYTES), { stream: true });
  return !/(?![\t\r\n])[\p{Cc}\ufffd]/u.test(text);
}

async function createDecompressor(encoding: string, head: Buffer): Promise<Transform> {
  if (encoding === 'zstd') throw new NetworkError('BAD_ENCODING', 'the body uses zstd, which was not asked for');
  const zlib = await import('node:zlib');
  // Like browsers, accept a stream that ends without its trailer: HTTP framing already tells a cut-off body.
  if (encoding === 'br') return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  const options = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
  if (encoding !== 'deflate') return zlib.createGunzip(options);
  const hasZlibHeader = (head.readUInt8(0) & 0x0f) === 8;
  return hasZlibHeader ? zlib.createInflate(options) : zlib.createInflateRaw(options);
}

async function* decompress(chunks: AsyncIterable<Buffer>, decompressor: Transform): AsyncGenerator<Buffer> {
  const failures: unknown[] = [];
  // A broken connection is reported after what came before it, which may be the whole reply.
  async function* untilFailure() {
    try {
      yield* chunks;
    } catch (error) {
      failures.push(error);
    }
  }
  const input = Readable.from(untilFailure(), { objectMode: false });
  try {
    yield* input.pipe(decompressor);
  } catch (error) {
    throw new NetworkError('BAD_ENCODING', `the body can't be decompressed: ${(error as Error).message}`);
  } finally {
    input.destroy();
  }
  if (failures.length > 0) throw failures[0];
}
