import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../model/usage-error.js';

export interface Place {
  file: string;
  /** The current folder, from the top of the work tree. */
  prefix: string;
  /** The repository's git folder, if the hooks are kept outside it and may serve other repositories too. */
  owner: string | undefined;
}

function askGit(...question: string[]): string {
  const { error, status, stdout, stderr } = spawnSync('git', ['rev-parse', ...question], { encoding: 'utf8' });
  if (error) throw new UsageError('a hook needs git, which could not be run');
  if (status !== 0) throw new UsageError(`a hook needs a git work tree. git says: ${stderr.split('\n')[0]}`);
  return stdout.replace(/\n$/, '');
}

export function findPlace(): Place {
  const top = askGit('--show-toplevel');
  const gitFolder = realpathSync(askGit('--git-common-dir'));
  const file = resolve(askGit('--git-path', 'hooks'), 'pre-commit');
  const isOwn = [top, gitFolder]
    .map((folder) => relative(folder, file))
    .some((path) => !isAbsolute(path) && !path.startsWith(`..${sep}`));
  return { file, prefix: askGit('--show-prefix'), owner: isOwn ? undefined : gitFolder };
}
