import { credentialsOf } from '../../targets/credentials.js';
import { labelOf } from '../../targets/label.js';
import { createMasker } from '../../text/mask.js';
import { shellWord } from '../../text/shell.js';
import { type Request, targetOf } from '../target-flags.js';
import { tell } from '../terminal.js';

/** Says what a settings file is about to start or contact, before it does. */
export function announce(file: string, { words, flags, serverCommand }: Request, typed: Request): void {
  const files = flags.config ?? (flags.targets === undefined ? undefined : [flags.targets]);
  const isTyped = serverCommand === typed.serverCommand && flags.url === typed.flags.url;
  const target = files || isTyped ? undefined : targetOf(words, flags, serverCommand);
  if (target?.kind === 'stdio' || target?.kind === 'http') {
    // A variable such as NODE_OPTIONS decides what runs as much as the command does.
    const names = target.kind === 'stdio' ? Object.keys(target.givenEnv).map(shellWord) : [];
    const label = createMasker(credentialsOf(target, new Map())).text(labelOf(target));
    const setting = names.length > 0 ? ` (it sets ${names.join(', ')})` : '';
    tell(`${file} ${target.kind === 'stdio' ? 'starts' : 'checks'}: ${label}${setting}`);
  } else tell(files ? `${file} applies to the servers in ${files.join(', ')}` : `using the settings in ${file}`);
}
