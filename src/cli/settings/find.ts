import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { CheckFlags } from '../options/types.js';

const NAME = 'mcproof.config.json';

/** This folder and those above it up to its repository's root. Outside a repository, a parent may be anyone's. */
function searchedFolders(): string[] {
  const folders = [process.cwd()];
  for (const folder of folders) {
    if (existsSync(join(folder, '.git'))) return folders;
    if (dirname(folder) !== folder) folders.push(dirname(folder));
  }
  return [process.cwd()];
}

/** The settings file that applies. A stranger's project has no say in `--before-install`, nor any in `--installed`. */
export function settingsFileOf({ settings, beforeInstall, installed }: CheckFlags): string | undefined {
  if (settings !== undefined) return settings === false ? undefined : settings;
  if (beforeInstall || installed) return undefined;
  return searchedFolders()
    .map((folder) => relative('.', join(folder, NAME)))
    .find(existsSync);
}
