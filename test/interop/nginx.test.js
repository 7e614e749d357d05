import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { alarms, checked, fromRoot, startServer } from '../support/cli.js';
import { closedPort } from '../support/live.js';
import { serveEverything } from '../support/reference.js';
import { scratchFolder } from '../support/scratch.js';

const PROXY = 'proxy_http_version 1.1; proxy_set_header Connection "";';
const UNBUFFERED = `${PROXY} proxy_buffering off;`;
const IGNORING = 'proxy_ignore_headers X-Accel-Buffering;';
const QUICK = ['--startup-timeout', '3', '--timeout', '3', '--only', 'echo'];

/** Starts a real nginx with these directives in its server block, and resolves to its origin. */
async function nginx(directives) {
  const { port, origin } = new URL(await closedPort());
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path .;`)
    .join(' ');
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary} server { listen 127.0.0.1:${port}; ${directives} } }`;
  const folder = scratchFolder({ 'nginx.conf': config });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const isListening = () => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => Boolean(socket.destroy()),
      () => false,
    );
  };
  await expect.poll(isListening, { timeout: 10_000 }).toBe(true);
  return origin;
}

const sdkServer = () => startServer([process.execPath, fromRoot('test/servers/sdk.js'), 'http', 'both']);

it('names the redirect that a location with a trailing slash makes', async () => {
  const origin = await nginx(`location /mcp/ { ${PROXY} proxy_pass ${await sdkServer()}; }`);
  const report = await checked([`${origin}/mcp`]);
  expect(report.findings.find(({ rule }) => rule === 'http/redirect')).toMatchObject({
    severity: 'warn',
    evidence: expect.stringContaining('301'),
  });
  expect(report).toMatchObject({ code: 0, finalUrl: `${origin}/mcp/` });
});

it('finds no fault with streams that tell nginx not to buffer them', async () => {
  const origin = await nginx(`location = /mcp { ${PROXY} proxy_pass ${await sdkServer()}; }`);
  expect(alarms(await checked([`${origin}/mcp`])).filter((rule) => /stream|redirect/.test(rule))).toEqual([]);
});

it('finds the buffer when nginx is told to ignore that', async () => {
  const origin = await nginx(`location = /mcp { ${IGNORING} proxy_pass ${await sdkServer()}; }`);
  expect(alarms(await checked([`${origin}/mcp`]))).toContain('http/stream-buffered');
});

it.each([
  ['the default buffer', IGNORING, ['http/stream-buffered']],
  ['a buffer that lets small events through', `${PROXY} ${IGNORING}`, ['http/stream-buffered']],
  [
    'compression',
    `${PROXY} ${IGNORING} gzip on; gzip_types text/event-stream;`,
    expect.arrayContaining(['http/stream-compressed']),
  ],
  ['no buffering', UNBUFFERED, []],
])('judges a legacy event stream behind %s', async (_, directives, expected) => {
  const origin = await nginx(`location / { ${directives} proxy_pass ${await serveEverything('sse')}; }`);
  const report = await checked([`${origin}/sse`, ...QUICK]);
  expect(alarms(report).filter((rule) => /stream|connect\//.test(rule))).toEqual(expected);
});
