import { wordSet, words } from '../text/words.js';

/** A kind of thing, as singular lower-case words with spaces between them: `edge function`. Empty when unnamed. */
export type Noun = string;

const LONGEST_NAME = 128;
const IRREGULAR = new Map(
  Object.entries({ people: 'person', children: 'child', indices: 'index', analyses: 'analysis', quizzes: 'quiz' }),
);
const NOT_PLURAL = /(?:ss|us|sis|^news|^series|^alias|^canvas|^.{1,2})$/;
const KEEPS_ITS_E = /^(?:movie|cookie|calorie|cache|niche)s$/;
const SYNONYMS = new Map(
  Object.entries({
    repo: 'repository',
    org: 'organization',
    organisation: 'organization',
    doc: 'document',
    dir: 'directory',
    folder: 'directory',
    db: 'database',
    msg: 'message',
    pr: 'pullrequest',
    pull: 'pullrequest',
    mr: 'mergerequest',
  }),
);
/** These say how many or which, and leave the kind of thing as it is. */
const FILLERS = wordSet('a an the all my one single multiple many batch recent');

/** The words of a name that a server chose, which may be of any length. */
export function wordsOf(name: string): string[] {
  return words(name.slice(0, LONGEST_NAME));
}

export function singular(word: string): string {
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  if (NOT_PLURAL.test(word) && !/^(?:sku|menu)s$/.test(word)) return word;
  if (KEEPS_ITS_E.test(word)) return word.slice(0, -1);
  return word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ch|sh|ss|x|status|alias|canvas)es$|s$/, '');
}

export function isPlural(word = ''): boolean {
  return singular(word) !== word;
}

export function nounOf(parts: string[]): Noun {
  const phrase = parts.filter((word) => !FILLERS.has(word)).map(singular);
  // A pull request is not a sort of request.
  const joined = phrase.join(' ').replace(/\b(pull|merge) request\b/, '$1request');
  return joined.replace(/\S+/g, (word) => SYNONYMS.get(word) ?? word);
}

export function headOf(noun: Noun): string {
  return noun.slice(noun.lastIndexOf(' ') + 1);
}

/** Whether `noun` is `general` or a sort of it, as an edge function is a function. */
export function isSortOf(noun: Noun, general: Noun): boolean {
  return noun === general || (general !== '' && noun.endsWith(` ${general}`));
}

export function areRelated(one: Noun, other: Noun): boolean {
  return isSortOf(one, other) || isSortOf(other, one);
}

export function isOnDisk(noun: Noun): boolean {
  return /^(?:file|directory)$/.test(headOf(noun));
}
