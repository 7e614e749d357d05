import { expect, it } from 'vitest';
import { alarms, checked, fromRoot, startServer } from '../support/cli.js';
import { closedPort } from '../support/live.js';
import { scratchFolder } from '../support/scratch.js';

const reference = (name) => [
  process.execPath,
  fromRoot(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
];

// The first tool fetches an outside URL, and the second only waits for ten seconds.
const SKIPS = ['--skip', 'gzip-file-as-resource', '--skip', 'trigger-long-running-operation'];

function expectSound(report, transport) {
  expect(alarms(report)).toEqual(['protocol/outdated-version']);
  expect(report).toMatchObject({ code: 0, transport });
  expect(report.score.value).toBeGreaterThanOrEqual(90);
  expect(report.coverage.toolsExercised).toBeGreaterThanOrEqual(3);
}

it('server-everything over stdio', async () => {
  expectSound(await checked(['--clean-env', ...SKIPS, '--', ...reference('everything'), 'stdio']), 'stdio');
});

it.each([
  ['streamableHttp', '/mcp', 'streamable-http'],
  ['sse', '/sse', 'sse'],
])('server-everything over %s', async (mode, path, transport) => {
  const { port, origin } = new URL(await closedPort());
  const env = { PORT: port, NODE_OPTIONS: `--require ${JSON.stringify(fromRoot('test/support/loopback-only.cjs'))}` };
  await startServer([...reference('everything'), mode], { env, ready: /on port/ });
  expectSound(await checked([origin + path, ...SKIPS]), transport);
});

it('server-filesystem', async () => {
  const folder = scratchFolder({ 'notes.txt': 'Buy milk' });
  expectSound(await checked(['--clean-env', '--', ...reference('filesystem'), folder]), 'stdio');
});

it('server-memory', async () => {
  const store = `MEMORY_FILE_PATH=${scratchFolder()}/memory.json`;
  expectSound(await checked(['--clean-env', '--env', store, '--', ...reference('memory')]), 'stdio');
});

it("runs server-everything's tools that need the client or a task", async () => {
  const tools = [
    'trigger-elicitation-request',
    'trigger-sampling-request',
    'get-roots-list',
    'simulate-research-query',
  ];
  const flags = [
    '--calls',
    'all',
    '--client-capabilities',
    'elicitation,sampling,roots',
    ...tools.flatMap((name) => ['--only', name]),
  ];
  const report = await checked(['--clean-env', ...flags, '--', ...reference('everything'), 'stdio']);
  expect(
    report.tools
      .filter(({ status }) => status !== 'untested')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(tools.sort());
  expect(report.code).toBe(0);
});
