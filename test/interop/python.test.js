import { describe, expect, it } from 'vitest';
import { alarms, checked, fromRoot, startServer } from '../support/cli.js';
import { closedPort } from '../support/live.js';
import { interopTool } from './tools.js';

const SERVER = [interopTool('env/bin/python'), fromRoot('test/interop/servers/notes.py')];
const env = { FASTMCP_CHECK_FOR_UPDATES: 'off' };

function expectSound(report) {
  expect(alarms(report)).toEqual(['protocol/outdated-version']);
  expect(report).toMatchObject({
    code: 0,
    listed: { tools: 3, resources: 1, prompts: 1 },
    coverage: { toolsCalled: 3 },
  });
  expect(report.score.value).toBeGreaterThanOrEqual(90);
}

describe.each(['sdk', 'fastmcp'])('a Python server on %s', (library) => {
  it('over stdio', async () => expectSound(await checked(['--', ...SERVER, library, 'stdio'], { env })));

  it('over HTTP', async () => {
    const url = await closedPort();
    await startServer([...SERVER, library, 'http', new URL(url).port], { env, ready: /Uvicorn running/ });
    expectSound(await checked([url]));
  });
});
