import { once } from 'node:events';
import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { mediaType, readBody } from '../../src/net/body.js';
import { clientFor, serve, serveBytes } from './servers.js';

const JSON_TEXT = '{"jsonrpc":"2.0","id":1,"result":{"text":"größer"}}';
const EVENT = 'data: 1\n\n';

async function fetchEncoded(label, bytes) {
  const { url } = await serve((_, response) => response.writeHead(200, { 'Content-Encoding': label }).end(bytes));
  return clientFor(url).send();
}

/** A response whose body the test writes bit by bit. */
async function openStream(headers = {}, request = {}) {
  let writer;
  const { url } = await serve((_, response) => {
    writer = response.writeHead(200, headers);
    writer.flushHeaders();
  });
  const response = await clientFor(url).send('/', request);
  const chunks = response.body[Symbol.asyncIterator]();
  return { response, writer, chunks, next: async () => (await chunks.next()).value?.toString() };
}

test.each([
  ['gzip', zlib.gzipSync],
  ['GZIP', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['deflate', zlib.deflateRawSync],
  ['br', zlib.brotliCompressSync],
  ['gzip, br', (text) => zlib.brotliCompressSync(zlib.gzipSync(text))],
  ['identity', (text) => text],
])('decodes %s', async (label, encode) => {
  for (const text of [JSON_TEXT, '{}', '', JSON_TEXT.repeat(10_000)]) {
    const response = await fetchEncoded(label, encode(text));
    expect((await readBody(response)).toString()).toBe(text);
    expect(response.falseEncoding).toBe(false);
  }
});

test.each(['gzip', 'deflate', 'br', 'zstd'])('passes on plain bytes labelled %s, and says so', async (label) => {
  for (const text of [JSON_TEXT, '[]', EVENT, `\n${JSON_TEXT}`]) {
    const response = await fetchEncoded(label, text);
    expect((await readBody(response)).toString()).toBe(text);
    expect(response.falseEncoding).toBe(true);
  }
});

test.each([
  ['gzip', zlib.createGzip],
  ['deflate', zlib.createDeflate],
  ['br', zlib.createBrotliCompress],
])('hands over each %s event while the stream is open', async (label, createCompressor) => {
  const { writer, next } = await openStream({ 'Content-Encoding': label });
  const compressor = createCompressor();
  compressor.pipe(writer);
  for (const event of [EVENT, 'data: 2\n\n']) {
    compressor.write(event);
    compressor.flush();
    expect(await next()).toBe(event);
  }
});

test('hands over a short event under a false label at once', async () => {
  const { writer, next } = await openStream({ 'Content-Encoding': 'br' });
  writer.write(':\n\n');
  expect(await next()).toBe(':\n\n');
});

test('stops at the limit, counted after decompression', async () => {
  const bomb = Buffer.concat(Array(2_000).fill(zlib.gzipSync(Buffer.alloc(1024 * 1024))));
  await expect(readBody(await fetchEncoded('gzip', bomb))).rejects.toMatchObject({ limit: 'messageBytes' });
  expect(await readBody(await fetchEncoded('identity', 'four'), 4)).toHaveLength(4);
  await expect(readBody(await fetchEncoded('identity', 'five!'), 4)).rejects.toMatchObject({ limit: 'messageBytes' });
});

test('damaged compression is a network error', async () => {
  const response = await fetchEncoded('gzip', Buffer.from('1f8bffffffffffffffffffff', 'hex'));
  await expect(readBody(response)).rejects.toMatchObject({ code: 'BAD_ENCODING' });
});

test.each([
  ['identity', (text) => Buffer.from(text)],
  ['gzip', zlib.gzipSync],
])('a cut-off %s body gives what arrived, then the error', async (label, encode) => {
  const head = `HTTP/1.1 200 OK\r\nContent-Encoding: ${label}\r\nContent-Length: 999\r\n\r\n`;
  const { url, sockets } = await serveBytes(Buffer.concat([Buffer.from(head), encode(EVENT)]));
  const chunks = (await clientFor(url).send()).body[Symbol.asyncIterator]();
  if (!sockets[0].destroyed) await once(sockets[0], 'close');
  expect((await chunks.next()).value.toString()).toBe(EVENT);
  await expect(chunks.next()).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test.each(['identity', 'gzip'])('an abort ends a waiting %s read with its reason', async (label) => {
  const controller = new AbortController();
  const { writer, next } = await openStream({ 'Content-Encoding': label }, { signal: controller.signal });
  writer.write(label === 'gzip' ? zlib.gzipSync(EVENT) : EVENT);
  await next();
  const waiting = next();
  controller.abort('enough');
  await expect(waiting).rejects.toBe('enough');
});

test('discarding ends a waiting read quietly and closes the connection', async () => {
  const { response, writer, next } = await openStream();
  const waiting = next();
  response.discard();
  await once(writer, 'close');
  expect(await waiting).toBeUndefined();
});

test('leaving the loop early closes the connection', async () => {
  const { writer, chunks, next } = await openStream({ 'Content-Encoding': 'gzip' });
  writer.write(zlib.gzipSync(EVENT));
  await next();
  await Promise.all([once(writer, 'close'), chunks.return()]);
});

test.each([
  ['Application/JSON; charset=utf-8', 'application/json'],
  ['text/event-stream, text/event-stream', 'text/event-stream'],
  ['', null],
  [undefined, null],
])('the media type of %j is %j', (value, expected) => {
  expect(mediaType({ headers: { 'content-type': value } })).toBe(expected);
});
