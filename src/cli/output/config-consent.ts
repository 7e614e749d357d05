import { createInterface } from 'node:readline';
import type { ConfigEntry } from '../../model/config.js';
import { counted } from '../../model/phrases.js';
import { UsageError } from '../../model/usage-error.js';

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

/** Whether the user agrees to start the entries that were just shown. */
export async function hasConsent(entries: ConfigEntry[], signal: AbortSignal): Promise<boolean> {
  const count = entries.filter(({ target }) => target.kind !== 'unusable').length;
  if (count === 0) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new UsageError('nothing was started, since there is no terminal to ask on. Add --yes to go on');
  const question = `A command runs with your access to files and the network. Check ${counted(count, 'server')}? [y/N] `;
  const answer = await ask(question, signal);
  signal.throwIfAborted();
  return /^y(?:es)?$/i.test(answer.trim());
}
