import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LOGIN_LIMITS } from '../model/oauth.js';
import { LoginError } from './attempt.js';

const HOST = '127.0.0.1';
const PATH = '/oauth/callback';
const MOST_CONNECTIONS = 32;
const RECEIVED = 'mcproof has the answer to its login. You can close this page; the terminal shows the result.\n';
const REFUSED = 'This is not the answer that mcproof is waiting for.\n';
const HEADERS = {
  'Content-Type': 'text/plain; charset=utf-8',
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  Connection: 'close',
};

export interface Callback {
  redirectUri: string;
  /** Goes by the name `localhost` from now on. The listener stays where it is. */
  useLocalhost(): void;
  /** The parameters of the first answer, not yet validated. */
  answer: Promise<URLSearchParams>;
  close(): void;
}

/** The parameters of a request that is an answer, or else the status that refuses it. */
function readAnswer({ method, url = '', headers, socket }: IncomingMessage, name: string): URLSearchParams | number {
  // Any other name is a web page whose DNS points here.
  if (headers.host?.replace(/:80$/, '') !== `${name}:${socket.localPort}`.replace(/:80$/, '')) return 421;
  if (url.length > LOGIN_LIMITS.callbackBytes) return 414;
  if (!url.startsWith(`${PATH}?`)) return 404;
  if (method !== 'GET') return 405;
  const parameters = new URLSearchParams(url.slice(PATH.length));
  const isAnswer = ['code', 'error', 'state'].some((name) => parameters.has(name));
  return isAnswer && parameters.size <= LOGIN_LIMITS.callbackParameters ? parameters : 400;
}

/** Listens on loopback for the browser's return. It takes one answer, repeats nothing that it is sent, and logs nothing. */
export async function listenForCallback(port = 0): Promise<Callback> {
  const server = createServer({ requireHostHeader: false });
  server.maxConnections = MOST_CONNECTIONS;
  let name = HOST;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  const answer = new Promise<URLSearchParams>((resolve, reject) => {
    let requests = 0;
    let isAnswered = false;
    const countStray = () => {
      if (isAnswered || ++requests < LOGIN_LIMITS.callbackRequests) return;
      server.close();
      reject(new LoginError({ kind: 'callback-flooded' }));
    };
    server.on('request', (request, response: ServerResponse) => {
      const read = isAnswered ? 410 : readAnswer(request, name);
      if (typeof read === 'number') {
        response.writeHead(read, HEADERS).end(REFUSED, countStray);
        return;
      }
      isAnswered = true;
      // Whoever awaits this closes the connection, so the page goes out first.
      response.once('close', () => resolve(read));
      response.writeHead(200, HEADERS).end(RECEIVED);
    });
    server.on('clientError', (_error, socket) => {
      socket.destroy();
      countStray();
    });
  });
  // A flood can come before anything waits for the answer.
  answer.catch(() => {});
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    throw new LoginError({ kind: 'no-listener', port, code: (error as NodeJS.ErrnoException).code ?? 'unknown error' });
  }
  const address = server.address() as AddressInfo;
  return {
    get redirectUri() {
      return `http://${name}:${address.port}${PATH}`;
    },
    useLocalhost() {
      name = 'localhost';
    },
    answer,
    close,
  };
}
