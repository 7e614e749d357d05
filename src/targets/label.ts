import type { LiveTarget } from '../model/target.js';
import { publicUrl } from '../text/mask.js';
import { shellWord } from '../text/shell.js';

/** How a target is shown. A URL among a command's arguments loses its userinfo and query like any other. */
export function labelOf(target: LiveTarget): string {
  if (target.kind === 'http') return publicUrl(target.url);
  const shown = (word: string) => (/^https?:\/\/.*[@?#]/i.test(word) && URL.canParse(word) ? publicUrl(word) : word);
  return [target.command, ...target.args].map((word) => shellWord(shown(word))).join(' ');
}
