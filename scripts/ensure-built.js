// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
// All output goes to stderr, because stdout belongs to the report.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_STAMP, fromRoot } from './paths.js';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function newestIn(folder) {
  const files = readdirSync(fromRoot(folder), { recursive: true });
  return Math.max(...files.map((file) => changedAt(join(fromRoot(folder), file))));
}

function run(command, args, options) {
  const { status } = spawnSync(command, args, { cwd: fromRoot('.'), stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

// npm runs this as `prepare` in the middle of its own install, and says so with the flag.
const isInstalled =
  process.argv.includes('--installed') ||
  changedAt(fromRoot('node_modules/.package-lock.json')) >= changedAt(fromRoot('package-lock.json'));
if (!isInstalled) {
  console.error('Installing dependencies...');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  run('npm', args, { shell: process.platform === 'win32' });
}

const sources = [
  newestIn('src'),
  newestIn('scripts'),
  changedAt(fromRoot('package.json')),
  changedAt(fromRoot('package-lock.json')),
];
if (!existsSync(fromRoot('dist/mcproof.js')) || changedAt(BUILD_STAMP) < Math.max(...sources)) {
  run(process.execPath, [fromRoot('scripts/build.js')]);
}
