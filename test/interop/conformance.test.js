import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fromRoot, run } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { interopTool } from './tools.js';

const SUITE = [
  interopTool('env/bin/node'),
  '--require',
  fromRoot('test/support/loopback-only.cjs'),
  interopTool('node_modules/@modelcontextprotocol/conformance/dist/index.js'),
];
const CLIENT = `${process.execPath} ${fromRoot('test/interop/conformance-client.js')}`;

it.each([
  ['initialize', '2025-11-25'],
  ['tools_call', '2025-06-18'],
  ['tools_call', '2025-11-25'],
  ['tools_call', '2026-07-28'],
  ['request-metadata', '2026-07-28'],
  ['http-standard-headers', '2026-07-28'],
  ['http-custom-headers', '2026-07-28'],
  ['http-invalid-tool-headers', '2026-07-28'],
])('the client scenario %s at %s', async (scenario, revision) => {
  const results = scratchFolder();
  const args = ['client', '--command', CLIENT, '--scenario', scenario, '--spec-version', revision, '-o', results];
  const { code, stderr } = await run([...SUITE, ...args]);
  const file = readdirSync(results, { recursive: true }).find((name) => name.endsWith('checks.json'));
  const checks = JSON.parse(readFileSync(join(results, file), 'utf8'));
  expect(checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING')).toEqual([]);
  expect(checks.filter(({ status }) => status === 'SUCCESS')).not.toEqual([]);
  expect(code, stderr).toBe(0);
});
