import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { fromRoot, MCPROOF, start, startServer } from '../support/cli.js';
import { schemaErrors } from '../support/report-schema.js';
import { scratchFolder } from '../support/scratch.js';

const MOST_BYTES = 400e6;
const WEIGH = `data:text/javascript,import fs from 'node:fs';
  process.on('exit', () => fs.writeFileSync('peak', String(process.resourceUsage().maxRSS * 1024)))`;

export const serverCommand = (...words) => [process.execPath, fromRoot('test/hostile/server.js'), ...words];

function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // A container's first process may never collect the dead.
    return process.platform !== 'linux' || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A folder to run in, where misbehaving servers note their pids and that they have begun to misbehave. */
export function arena(files) {
  const cwd = scratchFolder({ pids: '', reached: '', ...files });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const env = { PIDS: join(cwd, 'pids'), REACHED: join(cwd, 'reached') };
  const living = () => read('pids').split('\n').filter(Boolean).map(Number).filter(isAlive);
  return {
    cwd,
    env,
    read,
    reached: (count = 1) =>
      expect.poll(() => read('reached').length, { timeout: 50_000 }).toBeGreaterThanOrEqual(count),
    expectNoneLeft: () => expect.poll(living, { timeout: 5000 }).toEqual([]),
  };
}

export async function targetWords(transport, ...behaviour) {
  const command = serverCommand(transport, ...behaviour);
  return transport === 'stdio' ? ['--', ...command] : [await startServer(command)];
}

/** Runs a check, and holds it to what every run promises: a valid report, bounded memory and nothing left behind. */
export async function survive(args, { place = arena(), env } = {}) {
  const [node, script] = MCPROOF;
  const options = { cwd: place.cwd, env: { ...place.env, ...env } };
  const { code, stdout, stderr } = await start([node, '--import', WEIGH, script, '--json', ...args], options).finished;
  expect(stderr).not.toMatch(/bug|Warning/);
  const report = JSON.parse(stdout);
  expect(schemaErrors(report)).toEqual([]);
  expect(Number(place.read('peak'))).toBeLessThan(MOST_BYTES);
  await place.expectNoneLeft();
  return { code, servers: report.servers, ...report.servers[0] };
}
