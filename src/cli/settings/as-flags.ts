import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { Settings } from '../../model/settings.js';
import { UsageError } from '../../model/usage-error.js';
import { fillVariables } from '../../targets/fill-variables.js';
import type { CheckFlags } from '../options/types.js';

const READ_PATHS = ['manifest', 'targets', 'ca', 'cwd', 'baseline'] as const;
const WRITTEN_PATHS = ['html', 'junit', 'sarif', 'historyDir'] as const;

export function expanded(text: string, file: string): string {
  return fillVariables(text, (name) => new UsageError(`${file} needs the variable ${name}, which is empty or not set`));
}

function staysInside(folder: string, path: string): boolean {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  if (!existsSync(path)) return staysInside(folder, dirname(path));
  const inner = relative(realpathSync(folder), realpathSync(path));
  return !isAbsolute(inner) && inner.split(/[\\/]/)[0] !== '..';
}

/** The flags that say what these settings say, from the current folder. A switch that is off is absent. */
export function asFlags(settings: Settings, file: string): CheckFlags {
  const { $schema, schemaVersion, command, config, args, url, header, env, history, ...others } = settings;
  const folder = dirname(file);
  const fromHere = (path: string) => (isAbsolute(path) ? path : relative('.', resolve(folder, path)) || '.');
  const given = Object.entries(others).filter(([, value]) => value !== false);
  const flags: CheckFlags = {
    ...Object.fromEntries(given),
    url: url && expanded(url, file),
    header: header?.map((line) => expanded(line, file)),
    env: env?.map((line) => expanded(line, file)),
    config: config === undefined ? undefined : [config].flat().map(fromHere),
    args: typeof args === 'string' ? fromHere(args) : args && JSON.stringify(args),
    history,
  };
  for (const key of WRITTEN_PATHS) {
    const path = flags[key];
    if (path !== undefined && !staysInside(folder, resolve(folder, path)))
      throw new UsageError(
        `${file}: ${key} should be inside the folder of that file. Only a flag can name another place`,
      );
  }
  if (command !== undefined) flags.cwd ??= '.';
  for (const key of [...READ_PATHS, ...WRITTEN_PATHS]) flags[key] &&= fromHere(flags[key]);
  return flags;
}
