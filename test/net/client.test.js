import { getEventListeners, once } from 'node:events';
import https from 'node:https';
import { networkInterfaces } from 'node:os';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NetworkError } from '../../src/net/errors.js';
import { certificate } from '../support/certificates.js';
import { clientFor, listen, serve, serveBytes } from './servers.js';

const ok = (_, response) => response.end('ok');
const hasIpv6 = Object.values(networkInterfaces()).some((list) => list.some(({ address }) => address === '::1'));

test('sends what it is given, and no userinfo or cookie', async () => {
  const { url, port, requests } = await serve((_, response) => {
    response.writeHead(201, ['Set-Cookie', 'a=1', 'Server', 'one', 'SERVER', 'two']).end();
  });
  const { client, send } = clientFor(url);
  await send();
  const response = await send(`http://who:what@127.0.0.1:${port}/mcp?q=1#part`, {
    method: 'DELETE',
    headers: { 'accept-encoding': 'identity' },
    body: 'né',
  });
  expect(response).toMatchObject({ status: 201, headers: { server: 'one, two' }, address: '127.0.0.1' });
  expect(requests[1]).toEqual({
    method: 'DELETE',
    path: '/mcp?q=1',
    body: 'né',
    headers: { host: url.host, 'accept-encoding': 'identity', 'content-length': '3', connection: 'keep-alive' },
  });
  expect(client).toMatchObject({ connected: true, hosts: new Set([url.host]) });
});

test.each(hasIpv6 ? ['127.0.0.1', '::1'] : ['127.0.0.1'])('localhost reaches a server on %s', async (host) => {
  const { port } = await serve(ok, host);
  expect((await clientFor(`http://localhost:${port}`).send()).address).toBe(host);
});

describe('redirects', () => {
  const redirecting = (status, location = '/new') =>
    serve((request, response) => (request.url === '/' ? response.writeHead(status, { location }) : response).end());
  const post = { method: 'POST', body: '{}', headers: { 'Content-Type': 'a/b' }, credentials: { 'X-Key': 'k' } };

  test.each([301, 302, 307, 308])('%i keeps the method and body, but not the credentials', async (status) => {
    const { url, requests } = await redirecting(status);
    const response = await clientFor(url).send('/', post);
    expect(response.redirects).toEqual([{ status, from: url, to: response.url }]);
    expect(requests[1]).toMatchObject({ method: 'POST', path: '/new', body: '{}' });
    expect(requests.map(({ headers }) => headers['x-key'])).toEqual(['k', undefined]);
  });

  test('303 becomes a GET', async () => {
    const { url, requests } = await redirecting(303);
    await clientFor(url).send('/', post);
    expect(requests[1]).toMatchObject({ method: 'GET', body: '' });
    expect(requests[1].headers).not.toHaveProperty('content-type');
  });

  test('can be left unfollowed', async () => {
    const { url } = await redirecting(307);
    expect(await clientFor(url).send('/', { followRedirects: false })).toMatchObject({ status: 307, redirects: [] });
  });

  test('stop after five', async () => {
    const { url, requests } = await redirecting(307, '/');
    await expect(clientFor(url).send()).rejects.toMatchObject({ limit: 'redirects' });
    expect(requests).toHaveLength(6);
  });

  test.each(['http://[', 'mailto:a@example.com'])('to %s are refused', async (location) => {
    const { url } = await redirecting(302, location);
    await expect(clientFor(url).send()).rejects.toMatchObject({ code: 'BAD_REDIRECT' });
  });
});

describe('connections', () => {
  /** Answers the first request on each connection and hangs up on the second. */
  const hangingUp = (lastWords = '') =>
    serve(({ socket }, response) => {
      if (socket.used) socket.end(lastWords);
      else response.end('ok');
      socket.used = true;
    });

  test('are reused, unless a fresh one is asked for', async () => {
    const { url, sockets } = await serve(ok);
    const { send, text } = clientFor(url);
    await text();
    await text();
    expect(sockets).toHaveLength(1);
    await send('/', { freshConnection: true });
    expect(sockets).toHaveLength(2);
  });

  test.each([
    [true, 1],
    [false, 2],
  ])('after idling, with idempotent %s, number %i', async (idempotent, count) => {
    const { url, sockets } = await serve(ok);
    const { text } = clientFor(url);
    await text();
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 1_500);
    onTestFinished(() => clock.mockRestore());
    await text('/', { idempotent });
    expect(sockets).toHaveLength(count);
  });

  test('that were closed get an idempotent request once more', async () => {
    const { url, requests } = await hangingUp();
    const { text } = clientFor(url);
    await text();
    expect(await text('/', { idempotent: true })).toBe('ok');
    expect(requests).toHaveLength(3);
  });

  test.each([
    ['is not idempotent', false, ''],
    ['got part of an answer', true, 'HTTP/1.1 2'],
  ])('never repeat a request that %s', async (_, idempotent, lastWords) => {
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
    onTestFinished(() => clock.mockRestore());
    const { url, requests } = await hangingUp(lastWords);
    const { text } = clientFor(url);
    await text();
    await expect(text('/', { method: 'POST', idempotent })).rejects.toBeInstanceOf(NetworkError);
    expect(requests).toHaveLength(2);
  });

  test('leave no listener on the signal', async () => {
    const { url } = await serve(ok);
    const { signal } = new AbortController();
    const { send, text } = clientFor(url);
    await text('/', { signal });
    (await send('/', { signal })).discard();
    await vi.waitFor(() => expect(getEventListeners(signal, 'abort')).toEqual([]));
  });
});

describe('failures', () => {
  const withHeaders = (count) => `HTTP/1.1 200 OK\r\n${'A: b\r\n'.repeat(count)}\r\n`;

  test('a closed port is unreachable', async () => {
    const { server, port } = await serve(ok);
    await once(server.close(), 'close');
    const { client, send } = clientFor(`http://127.0.0.1:${port}`);
    await expect(send()).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    expect(client.connected).toBe(false);
  });

  test('an abort gives its reason and ends the connection', async () => {
    const controller = new AbortController();
    const { url, sockets } = await serve(() => controller.abort('enough'));
    const { client, send } = clientFor(url);
    await expect(send('/', { signal: controller.signal })).rejects.toBe('enough');
    await expect(send('/', { signal: controller.signal })).rejects.toBe('enough');
    expect(client.connected).toBe(true);
    await vi.waitFor(() => expect(sockets.map(({ destroyed }) => destroyed)).toEqual([true]));
  });

  test('closing the client ends a request in flight', async () => {
    const { url } = await serve(() => client.close());
    const { client, send } = clientFor(url);
    await expect(send()).rejects.toMatchObject({ code: 'CLIENT_CLOSED' });
  });

  test.each(['', 'SSH-2.0\r\n', 'HTTP/1.1 101 OK\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n'])(
    'the answer %j is a network error',
    async (bytes) => {
      await expect(clientFor((await serveBytes(bytes)).url).send()).rejects.toBeInstanceOf(NetworkError);
    },
  );

  test('a header that cannot be sent is not quoted', async () => {
    const { send } = clientFor((await serve(ok)).url);
    const error = await send('/', { credentials: { 'X-Key': 'hidden\n' } }).catch((reason) => reason);
    expect(error).toBeInstanceOf(NetworkError);
    expect(error.message).not.toContain('hidden');
  });

  test('128 headers pass, and more reach the limit', async () => {
    expect((await clientFor((await serveBytes(withHeaders(128))).url).send()).status).toBe(200);
    for (const count of [129, 1_000, 100_000]) {
      const { url } = await serveBytes(withHeaders(count));
      await expect(clientFor(url).send()).rejects.toMatchObject({ limit: 'headers' });
    }
  });
});

describe('TLS', () => {
  const selfSigned = (name, days) => certificate({ name, hosts: [name], days });

  async function overTls(identity, ca) {
    const server = https.createServer(identity, ({ socket }, response) => response.end(socket.servername));
    const { port } = await listen(server);
    return clientFor(`https://mcp.test:${port}`, { ca, resolve: async () => ['127.0.0.1'] });
  }

  test('names the host to a pinned address, and trusts the given authority', async () => {
    const identity = selfSigned('mcp.test');
    expect(await (await overTls(identity, identity.cert)).text()).toBe('mcp.test');
  });

  test.each([
    ['DEPTH_ZERO_SELF_SIGNED_CERT', selfSigned('mcp.test'), false],
    ['ERR_TLS_CERT_ALTNAME_INVALID', selfSigned('other.test'), true],
    ['CERT_HAS_EXPIRED', selfSigned('mcp.test', [-9, -1]), true],
  ])('reports %s', async (code, identity, trusted) => {
    const { client, send } = await overTls(identity, trusted ? identity.cert : undefined);
    await expect(send()).rejects.toMatchObject({ code });
    expect(client.connected).toBe(true);
  });

  test('says briefly that a plain server speaks none', async () => {
    const { port } = await serve(ok);
    await expect(clientFor(`https://127.0.0.1:${port}`).send()).rejects.toThrow(/^[a-z ]+$/);
  });
});
