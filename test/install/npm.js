import { execFileSync } from 'node:child_process';

// npm hands its own settings to scripts, and they would send a nested npm to this checkout.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(registry|cache))|^INIT_CWD|^(GITHUB|RUNNER)_/.test(name),
  ),
);
export const inFolder = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
