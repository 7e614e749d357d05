import { expect, it } from 'vitest';
import { alarms, checked } from '../support/cli.js';
import { reference, serveEverything } from '../support/reference.js';
import { scratchFolder } from '../support/scratch.js';

// The first tool fetches an outside URL, and the second only waits for ten seconds.
const SKIPS = ['--skip', 'gzip-file-as-resource', '--skip', 'trigger-long-running-operation'];

function expectSound(report, transport, warnings = []) {
  expect(alarms(report).sort()).toEqual([...warnings, 'protocol/outdated-version']);
  expect(report).toMatchObject({ code: 0, transport });
  expect(report.score.value).toBeGreaterThanOrEqual(90);
  expect(report.coverage.toolsExercised).toBeGreaterThanOrEqual(3);
}

it('server-everything over stdio', async () => {
  expectSound(await checked(['--clean-env', ...SKIPS, '--', ...reference('everything'), 'stdio']), 'stdio');
});

it.each([
  ['streamableHttp', '/mcp', 'streamable-http', ['http/origin-not-validated', 'http/stale-session-not-404']],
  ['sse', '/sse', 'sse', ['http/origin-not-validated']],
])('server-everything over %s', async (mode, path, transport, warnings) => {
  expectSound(await checked([(await serveEverything(mode)) + path, ...SKIPS]), transport, warnings);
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
