import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import { fileError } from '../../files/file-error.js';
import { UsageError } from '../../model/usage-error.js';
import { shellWord } from '../../text/shell.js';
import type { Place } from './place.js';

export const NEW_SCRIPT = '#!/bin/sh\n';
const SHELL_LINE = /^#![ \t]*\S*\/(?:env[ \t]+(?:-S[ \t]+)?)?(?:ba|da|a|k|z)?sh(?:[ \t].*)?(?:\n|$)/;

interface Hook {
  /** The text around our block, or around where it would go. */
  before: string;
  after: string;
  hasBlock: boolean;
  isOnlyOurs: boolean;
  /** Why it must be left alone. */
  obstacle?: string;
  isDisabled?: boolean;
}

function markers({ owner }: Place): [start: string, end: string] {
  const name = owner === undefined ? 'mcproof' : `mcproof for ${JSON.stringify(owner)}`;
  return [`# >>> ${name} >>>\n`, `# <<< ${name} <<<\n`];
}

/** A subshell, so that the rest of the hook keeps its folder and variables. */
export function blockOf(place: Place, command: string): string {
  const { owner, prefix } = place;
  const lines = [
    '# "mcproof hook install" rewrites this block, and "mcproof hook remove" takes it out.',
    '(',
    owner && `  [ "$(git rev-parse --git-common-dir)" -ef ${shellWord(owner)} ] || exit 0`,
    "  # A server that runs git must not work on this commit's index.",
    '  unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_PREFIX',
    prefix && `  cd ${shellWord(`./${prefix}`)} || exit 1`,
    `  ${command}`,
    ') || {',
    '  echo \'mcproof: the commit was stopped. To skip the hook once, use "git commit --no-verify"\' >&2',
    '  exit 1',
    '}',
  ];
  return markers(place).join(`${lines.filter(Boolean).join('\n')}\n`);
}

export function readHook(place: Place): Hook {
  const { file } = place;
  const none = { before: NEW_SCRIPT, after: '', hasBlock: false, isOnlyOurs: true };
  let bytes: Buffer;
  let mode: number;
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return none;
    if (stats.isSymbolicLink()) return { ...none, obstacle: 'is a link to a script that others may use too' };
    bytes = readFileSync(file);
    mode = stats.mode;
  } catch (error) {
    throw fileError('read', file, error);
  }
  const text = bytes.toString();
  const firstLine = text.startsWith('#!') ? SHELL_LINE.exec(text)?.[0] : '';
  if (firstLine === undefined || bytes.includes(0) || !isUtf8(bytes))
    return { ...none, obstacle: 'is not a shell script in UTF-8 with Unix line endings' };

  const [start, end] = markers(place);
  const [from, to] = [text.indexOf(start), `${text}\n`.indexOf(end)];
  if ((from === -1) !== (to === -1) || to < from || text.lastIndexOf(start) !== from)
    throw new UsageError(`the mcproof block in ${file} is damaged. Delete what is left of it, and try again`);
  const hasBlock = from !== -1;
  // A new block goes first: after an `exit` or `exec` it would never run, and last it would hide the hook's status.
  const before = hasBlock ? text.slice(0, from) : firstLine && `${firstLine.replace(/\n$/, '')}\n`;
  const after = text.slice(hasBlock ? to + end.length : firstLine.length);
  const isDisabled = process.platform !== 'win32' && (mode & 0o100) === 0;
  return { before, after, hasBlock, isOnlyOurs: [NEW_SCRIPT, ''].includes(before + after), isDisabled };
}
