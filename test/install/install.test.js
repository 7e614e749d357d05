import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { fromRoot, run } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const SLOW = 240_000;

// npm hands its own settings to scripts, and they would send a nested npm to this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache))|^INIT_CWD/.test(name)),
);
const inFolder = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

async function expectWorkingInstall(source) {
  const project = scratchFolder({ 'package.json': { private: true } });
  inFolder(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  const { code, stdout } = await run([join(project, 'node_modules/.bin/mcproof'), 'demo']);
  expect([code, stdout]).toEqual([1, expect.stringContaining('call/crash')]);
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['mcproof']);
}

it('runs from a packed tarball', { timeout: SLOW }, async () => {
  const folder = scratchFolder();
  inFolder(fromRoot('.'), 'npm', 'pack', '--pack-destination', folder);
  await expectWorkingInstall(join(folder, readdirSync(folder)[0]));
});

it('runs from a git URL', { timeout: SLOW }, () => expectWorkingInstall(`git+${pathToFileURL(fromRoot('.'))}`));

it('runs from a fresh clone with npm start alone', { timeout: SLOW }, () => {
  const clone = scratchFolder();
  inFolder(clone, 'git', 'clone', '--quiet', fromRoot('.'), '.');
  const { status, stdout } = spawnSync('npm', ['start', '--silent', '--', 'demo', '--json'], {
    cwd: clone,
    env,
    encoding: 'utf8',
  });
  expect([status, JSON.parse(stdout).servers[0].name]).toEqual([1, 'demo-notes']);
});
