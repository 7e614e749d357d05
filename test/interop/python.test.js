import { describe, expect, it } from 'vitest';
import { alarms, checked, fromRoot, startServer } from '../support/cli.js';
import { closedPort } from '../support/live.js';
import { interopTool } from './tools.js';

const SERVER = [interopTool('env/bin/python'), fromRoot('test/interop/servers/notes.py')];
const env = { FASTMCP_CHECK_FOR_UPDATES: 'off' };

async function statusForForeignOrigin(url) {
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      origin: 'https://other.test',
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }),
  });
  await response.body.cancel();
  return response.status;
}

function expectSound(report, known = []) {
  expect(alarms(report)).toEqual([...known, 'protocol/outdated-version']);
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
    // Only the official SDK checks the Origin by default.
    const isOpen = library === 'fastmcp';
    expect(await statusForForeignOrigin(url)).toBe(isOpen ? 200 : 403);
    expectSound(await checked([url]), isOpen ? ['http/origin-not-validated'] : []);
  });
});
