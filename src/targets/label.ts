import type { LiveTarget } from '../model/target.js';
import { publicUrl } from '../text/mask.js';
import { shellWord } from '../text/shell.js';

/** A URL among a command's arguments loses its userinfo and query like any other. */
export function commandLabel(words: string[]): string {
  const shown = (word: string) => (/^https?:\/\/.*[@?#]/i.test(word) && URL.canParse(word) ? publicUrl(word) : word);
  return words.map((word) => shellWord(shown(word))).join(' ');
}

/** How a target is shown. */
export function labelOf(target: LiveTarget): string {
  if (target.label !== undefined) return target.label;
  if (target.kind === 'http') return publicUrl(target.url);
  return commandLabel([target.command, ...target.args]);
}
