import { createInterface } from 'node:readline';
import { inert } from '../formats/terminal-text.js';
import type { ConfigEntry } from '../model/config.js';
import { groupBy } from '../model/group-by.js';
import { counted } from '../model/phrases.js';
import { UsageError } from '../model/usage-error.js';
import { maskerFor } from '../targets/credentials.js';
import { labelOf } from '../targets/label.js';
import { isCredentialName } from '../text/secrets.js';
import { shellWord } from '../text/shell.js';

/** Nothing is shortened, since what was cut could be the part that matters. */
function describeEntry({ key, target, reads, isDisabled }: ConfigEntry): string[] {
  if (target.kind !== 'stdio' && target.kind !== 'http')
    return [`  ${key}: skipped, since it ${isDisabled ? 'is turned off' : "can't be used"}`];
  const given = target.kind === 'stdio' ? Object.entries(target.givenEnv) : [];
  const settings = given.map(([name, value]) => {
    const isHidden = isCredentialName(name) || target.hidden?.some((each) => each && value.includes(each));
    return `${name}=${isHidden ? '[masked]' : shellWord(maskerFor(target).text(value))}`;
  });
  return maskerFor(target).json([
    `  ${key}: ${target.kind === 'stdio' ? 'start' : 'connect to'} ${labelOf(target)}`,
    ...(target.kind === 'stdio' && target.cwd !== process.cwd() ? [`      in ${target.cwd}`] : []),
    ...(settings.length > 0 ? [`      with ${settings.join(' ')}`] : []),
    ...(reads.length > 0 ? [`      giving it what is in ${reads.join(', ')}`] : []),
  ]);
}

function ask(question: string, signal: AbortSignal): Promise<string> {
  // Outside raw mode, Ctrl-C stays a signal.
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(question);
  return new Promise((resolve) => {
    reader.once('close', () => resolve(''));
    reader.once('line', (line) => {
      resolve(line);
      reader.close();
    });
  });
}

/** Shows what would be started, and says whether the user agrees. */
export async function hasConsent(entries: ConfigEntry[], isGiven: boolean, signal: AbortSignal): Promise<boolean> {
  const lines = [...groupBy(entries, ({ origin }) => origin.file)].flatMap(([file, own]) => [
    `${file} (${own[0]?.clients.join(', ')})`,
    ...own.flatMap(describeEntry),
  ]);
  process.stderr.write(`${lines.map(inert).join('\n')}\n\n`);
  const count = entries.filter(({ target }) => target.kind !== 'unusable').length;
  if (isGiven || count === 0) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new UsageError('nothing was started, since there is no terminal to ask on. Add --yes to go on');
  const question = `A command runs with your access to files and the network. Check ${counted(count, 'server')}? [y/N] `;
  const answer = await ask(question, signal);
  signal.throwIfAborted();
  return /^y(?:es)?$/i.test(answer.trim());
}
