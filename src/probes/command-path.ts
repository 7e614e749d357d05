import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import type { CommandTarget } from '../model/target.js';

/** What a desktop app that was not started from a shell can be expected to search. */
const MINIMAL_PATH = ['/usr/local/bin', '/opt/homebrew/bin', '/usr/bin', '/bin', '/usr/sbin', '/sbin'];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function search(command: string, folders: string[], cwd: string): string | undefined {
  return folders.map((folder) => resolve(cwd, folder, command)).find(isProgram);
}

export function commandPath({ command, env, cwd }: CommandTarget): string | undefined {
  return search(command, command.includes('/') ? [''] : (env.PATH ?? '').split(delimiter), cwd);
}

export function programPath(name: string): string | undefined {
  return search(name, (process.env.PATH ?? '').split(delimiter), '.');
}

/** The full path of a bare command that only the user's own PATH can find. */
export function commandOffMinimalPath(target: CommandTarget): string | null {
  if (process.platform === 'win32' || target.command.includes('/')) return null;
  return search(target.command, MINIMAL_PATH, target.cwd) ? null : (commandPath(target) ?? null);
}
