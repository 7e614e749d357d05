import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.js';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const MCPROOF = [process.execPath, fromRoot('dist/mcproof.js')];

/** Starts a program in a scratch folder with a bare environment. `finished` has its exit code and output. */
export function start([command, ...args], { cwd = scratchFolder(), env } = {}) {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, HOME: scratchFolder(), ...env } });
  const finished = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code, stdout, stderr }),
  );
  return { child, finished };
}

export const run = (words, options) => start(words, options).finished;

export const mcproof = (args, options) => run([...MCPROOF, ...args], options);

/** Runs a check and returns the one server's report, with the exit code. */
export async function checked(args, options) {
  const { code, stdout, stderr } = await mcproof(['--json', ...args], options);
  if (!stdout) throw new Error(`no report, exit code ${code}: ${stderr}`);
  return { code, ...JSON.parse(stdout).servers[0] };
}

/** The rule ids of the findings above info. */
export const alarms = ({ findings }) => findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule);

/** Starts a server that runs until the test ends, and resolves to the first line of its output that matches. */
export async function startServer([command, ...args], { env, ready = /^http/ } = {}) {
  const child = spawn(command, args, {
    cwd: scratchFolder(),
    env: { PATH: process.env.PATH, HOME: scratchFolder(), ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    child.once('exit', (code) => reject(new Error(`${command} exited with ${code}`)));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => ready.test(line) && resolve(line));
    }
  });
}
