import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { onTestFinished } from 'vitest';
import { readBody } from '../../src/net/body.js';
import { HttpClient } from '../../src/net/client.js';

/** Starts a server on loopback for the length of one test. */
export async function listen(server, host = '127.0.0.1') {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return { server, port, sockets, url: new URL(`http://127.0.0.1:${port}/`) };
}

/** An HTTP server that records each request before `answer` gets it. */
export async function serve(answer, host) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ method: request.method, path: request.url, headers: request.headers, body });
    answer(request, response);
  });
  return { ...(await listen(server, host)), requests };
}

export function serveBytes(bytes) {
  return listen(net.createServer((socket) => socket.once('data', () => socket.end(bytes))));
}

export function clientFor(target, options = {}) {
  const client = new HttpClient({ target: new URL(target), ...options });
  onTestFinished(() => client.close());
  const send = (url = target, request = {}) =>
    client.request({ url: new URL(url, target), method: 'GET', signal: new AbortController().signal, ...request });
  const text = async (url, request) => (await readBody(await send(url, request))).toString();
  return { client, send, text };
}
