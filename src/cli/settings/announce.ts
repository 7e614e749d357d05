import type { LiveTarget } from '../../model/target.js';
import { maskerFor } from '../../targets/credentials.js';
import { labelOf } from '../../targets/label.js';
import { shellWord } from '../../text/shell.js';
import { type Request, targetOf } from '../flags/target.js';
import { tell } from '../output/terminal.js';

/** A variable such as NODE_OPTIONS, or the folder, decides what runs as much as the command does. */
function describeLaunch(names: string[], cwd: string | undefined): string {
  const parts = [
    ...(names.length > 0 ? [`it sets ${names.map(shellWord).join(', ')}`] : []),
    ...(cwd === undefined ? [] : [`in ${shellWord(cwd)}`]),
  ];
  return parts.length > 0 ? ` (${parts.join('; ')})` : '';
}

function describeTarget(target: LiveTarget): string {
  const label = maskerFor(target).text(labelOf(target));
  if (target.kind === 'http') return `checks: ${label}`;
  const cwd = target.cwd === process.cwd() ? undefined : target.cwd;
  return `starts: ${label}${describeLaunch(Object.keys(target.givenEnv), cwd)}`;
}

/** Says what a settings file is about to start or contact, before it does. A config or a list adds its own lines. */
export function announce(file: string, { words, flags, serverCommand }: Request, typed: Request): void {
  const isTyped = serverCommand === typed.serverCommand && flags.url === typed.flags.url;
  const target = isTyped ? undefined : targetOf(words, flags, serverCommand);
  if (target?.kind === 'stdio' || target?.kind === 'http') tell(`${file} ${describeTarget(target)}`);
  else {
    const files = flags.config ?? (flags.targets === undefined ? undefined : [flags.targets]);
    const names = (flags.env ?? [])
      .filter((each) => !typed.flags.env?.includes(each))
      .map((each) => each.replace(/=.*/s, ''));
    const launch = describeLaunch(names, flags.cwd === typed.flags.cwd ? undefined : flags.cwd);
    tell(`using the settings in ${file}${files ? ` for the servers in ${files.join(', ')}` : ''}${launch}`);
  }
}
