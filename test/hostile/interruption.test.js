import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MCPROOF, start, startServer } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { arena, serverCommand } from './harness.js';

/** Sends the signal once `ready` has settled, and expects exit code 130 with nothing left behind. */
async function interrupt(place, args, signal, ready) {
  const [TMPDIR, before] = [scratchFolder(), readdirSync(place.cwd)];
  const { child, finished } = start([...MCPROOF, ...args], { cwd: place.cwd, env: { ...place.env, TMPDIR } });
  onTestFinished(() => void child.kill('SIGKILL'));
  await ready(child);
  child.kill(signal);
  const { code, stdout } = await finished;
  // A shell shows both as 130.
  expect([130, 'SIGINT']).toContain(code ?? child.signalCode);
  expect(stdout).toBe('');
  expect(readdirSync(place.cwd)).toEqual(before);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith('mcproof'))).toEqual([]);
  await place.expectNoneLeft();
}

function fifoIn({ cwd }) {
  execFileSync('mkfifo', [join(cwd, 'fifo')]);
  return join(cwd, 'fifo');
}

describe.runIf(process.platform !== 'win32')('an interruption', () => {
  it.each([
    ['SIGINT', 'initialize', 'silence'],
    ['SIGHUP', 'tools/list', 'junk-lines'],
    ['SIGTERM', 'tools/call', 'silence'],
  ])('by %s during %s with %s leaves nothing', async (signal, method, behaviour) => {
    const place = arena();
    const args = ['--html', 'a.html', '--record', 'a.json', '--', ...serverCommand('stdio', method, behaviour)];
    await interrupt(place, args, signal, () => place.reached());
  });

  it('ends every server of a config', async () => {
    const place = arena();
    const entry = (name) => {
      const [command, ...args] = serverCommand('stdio', 'tools/list', 'silence', name);
      return { command, args, env: place.env };
    };
    const folder = scratchFolder({ 'mcp.json': { mcpServers: { a: entry('a'), b: entry('b') } } });
    await interrupt(place, ['--config', join(folder, 'mcp.json')], 'SIGTERM', () => place.reached(2));
  });

  it('ends a fleet', async () => {
    const place = arena();
    const env = { REACHED: place.env.REACHED };
    const folder = scratchFolder({
      'list.txt': await startServer(serverCommand('sse', 'tools/list', 'silence'), { env }),
    });
    await interrupt(place, ['--targets', join(folder, 'list.txt')], 'SIGINT', () => place.reached());
  });

  it('ends the wait for an input that never comes', async () => {
    const place = arena();
    const fifo = fifoIn(place);
    await interrupt(place, ['--manifest', fifo], 'SIGINT', async () => {
      const writer = await open(fifo, 'w');
      onTestFinished(() => writer.close());
    });
  });

  it('during the judging prints and saves nothing', async () => {
    const place = arena();
    const fifo = fifoIn(place);
    const tools = Array.from({ length: 5000 }, (_, index) => ({
      name: `get_${index}`,
      inputSchema: { type: 'object' },
    }));
    await interrupt(place, ['--manifest', fifo, '--save-baseline', 'base.json'], 'SIGINT', async () => {
      const writer = await open(fifo, 'w');
      await writer.writeFile(JSON.stringify({ tools }));
      await writer.close();
      await new Promise((judging) => setTimeout(judging, 150));
    });
  });

  it('ends the wait for a reader that never reads', async () => {
    const tools = Array.from({ length: 400 }, (_, index) => ({
      name: `get_${index}`,
      inputSchema: { type: 'object' },
    }));
    const { cwd } = arena({ 'tools.json': { tools } });
    const [node, script] = MCPROOF;
    const child = spawn(node, [script, '--manifest', 'tools.json', '--json'], { cwd });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'readable');
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([130, null]);
  });

  it('ends a served collection', async () => {
    const openapi = {
      openapi: '3.0.0',
      info: { title: 'a', version: '1' },
      paths: { '/a': { get: { responses: {} } } },
    };
    const args = ['collection', 'serve', 'api.json', '--base-url', 'http://127.0.0.1:1', '--http', '0'];
    await interrupt(arena({ 'api.json': openapi }), args, 'SIGHUP', (child) => once(child.stderr, 'readable'));
  });
});
