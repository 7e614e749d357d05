import { expect, it } from 'vitest';
import { alarms, checked, fromRoot, startServer } from '../support/cli.js';

const SERVER = [process.execPath, fromRoot('test/servers/sdk.js')];
const ERAS = [
  ['both', ['2026-07-28', '2025-11-25'], []],
  ['modern', ['2026-07-28'], []],
  ['legacy', ['2025-11-25'], ['protocol/outdated-version']],
];

function expectSound(report, observed, warnings) {
  expect(alarms(report)).toEqual(warnings);
  expect(report).toMatchObject({ code: 0, protocol: { observed }, listed: { tools: 3, resources: 1, prompts: 1 } });
  expect(report.tools.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass']);
  expect(report.coverage.checksRun).toBe(report.coverage.checksApplicable);
  expect(report.score.value).toBeGreaterThanOrEqual(90);
}

it.each(ERAS)('a server on the official SDK, over stdio: %s', async (eras, observed, warnings) => {
  expectSound(await checked(['--', ...SERVER, 'stdio', eras]), observed, warnings);
});

it.each(ERAS)('a server on the official SDK, over HTTP: %s', async (eras, observed, warnings) => {
  expectSound(await checked([await startServer([...SERVER, 'http', eras])]), observed, warnings);
});

it('finds the modern era of a server that starts slowly', async () => {
  expectSound(await checked(['--', ...SERVER, 'stdio', 'both', '3200']), ...ERAS[0].slice(1));
});
