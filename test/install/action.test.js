import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runAction } from '../action/runner.js';
import { NOTE_TOOL } from '../servers/scripted.js';
import { fromRoot } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

it('the action builds itself outside the workspace, and stays out of the package', { timeout: 240_000 }, async () => {
  const path = scratchFolder();
  execFileSync('git', ['clone', '--quiet', fromRoot('.'), path]);
  const cwd = scratchFolder({ 'tools.json': [NOTE_TOOL] });
  // npm hands its own settings to scripts, and they would send a nested npm to this checkout.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache))|^(GITHUB|RUNNER)_/.test(name),
  );
  const env = { ...Object.fromEntries(own), NODE_ENV: 'production' };
  const result = await runAction({ args: '--manifest tools.json' }, { path, cwd, env });
  expect(result).toMatchObject({ code: 0, outputs: { outcome: 'passed' }, jobChanges: '' });
  expect(readdirSync(cwd)).toEqual(['tools.json']);

  const packed = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: path,
    env,
  }).toString();
  expect(packed).toContain('dist/mcproof.js');
  expect(packed).not.toContain('dist/action.js');
});
