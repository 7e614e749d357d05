import { streamBuffered } from '../../../src/rules/http/stream-buffered.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const STREAM = { 'Content-Type': 'text/event-stream' };
const QUICK = { startupTimeout: 0.6, timeout: 1 };
const subscribing = (listen) =>
  overHttp(
    {
      eras: ['modern'],
      sse: 'replies',
      capabilities: { tools: { listChanged: true } },
      on: { 'subscriptions/listen': listen },
    },
    { timeout: 1 },
  );

const lateBehind = (proxy) => async () => {
  const evidence = await overHttp({ sse: 'replies' })();
  const streams = evidence.deployment.streams.map((stream) => ({ ...stream, firstBytesMs: 3500 }));
  return { ...evidence, deployment: { ...evidence.deployment, streams, proxy } };
};

testRule(streamBuffered, {
  fires: {
    'a late handshake behind a proxy': [lateBehind('nginx'), { severity: 'warn', evidence: 'behind nginx' }],
    'a late handshake with no proxy': [lateBehind(null), { severity: 'info', message: /slow.*buffers/ }],
    'headers and no events': [
      overHttp({ http: (_, response) => !response.writeHead(200, STREAM).flushHeaders() }, QUICK),
      { severity: 'error', message: /delivered nothing/ },
    ],
    'a legacy stream whose endpoint never comes': [
      overHttp({ http: (_, response, { method }) => method === 'GET' || response.writeHead(405).end() }, QUICK),
      { severity: 'error', message: /for GET/ },
    ],
    'a subscription that is never acknowledged': [
      subscribing(() => {}),
      { severity: 'warn', message: /subscriptions/ },
    ],
    'no header against buffering': [
      subscribing(
        (_, io) =>
          void io.send({
            jsonrpc: '2.0',
            method: 'notifications/subscriptions/acknowledged',
            params: { notifications: {} },
          }),
      ),
      { severity: 'info' },
    ],
  },
  quiet: {
    'prompt streams': overHttp({ sse: 'replies' }),
    'a server that says nothing at all': overHttp({ http: () => true }, QUICK),
  },
});
