import { normalize } from './normalize.js';

/** A capitalised or plain word, an acronym with its plural (`IDs`), a number, or a run in a script with no case. */
const WORD =
  /\p{Lu}{2,64}s(?!\p{Ll})|\p{Lu}{1,64}(?!\p{Ll})|\p{Lu}?\p{Ll}{1,256}|\p{N}{1,256}|[\p{Lo}\p{Lm}\p{M}]{1,256}/gu;

const NON_ASCII = /[^\0-\x7f]/;

/** The lower-case words of an identifier in snake, kebab, dotted or camel case. */
export function words(name: string): string[] {
  return (visibleText(name).match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** Folds wide and styled letters and drops invisible ones, which would split a verb that a reader sees whole. */
export function visibleText(text: string): string {
  return NON_ASCII.test(text) ? normalize(text, 'NFKC').replace(/\p{Cf}/gu, '') : text;
}

export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
