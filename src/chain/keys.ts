import { wordSet } from '../text/words.js';
import { type Noun, nounOf, singular, wordsOf } from './nouns.js';

/** How a value identifies a thing. `any` is for a key that names only the thing, such as `repo`. */
export type Kind = 'id' | 'uuid' | 'number' | 'key' | 'slug' | 'name' | 'path' | 'uri' | 'any';

/** What the name of a field or an input says of its value. */
export interface Key {
  /** The same for `noteId`, `note_id` and `note_ids`. */
  spelling: string;
  /** Empty for a bare `id` or `name`. */
  noun: Noun;
  kind: Kind;
}

const KIND_WORDS: [Kind, string][] = [
  ['id', 'id identifier'],
  ['uuid', 'uuid guid uid gid sid ulid'],
  ['number', 'number num iid'],
  ['key', 'key sku sha'],
  ['slug', 'slug'],
  ['name', 'name login handle'],
  ['path', 'path'],
  ['uri', 'uri url'],
];
const KINDS = new Map(KIND_WORDS.flatMap(([kind, list]) => list.split(' ').map((word) => [word, kind] as const)));
const RUN_TOGETHER = /^(user|file|dir|host|project|item|task|note|order|doc)(name|path|id)s?$/;
/** Numbers that count or dial, and identify no record. */
const NOT_IDENTIFYING = /\b(?:page|line|phone|mobile|fax|card|account|routing|security|passport|max|min|total) number$/;
/** Things that other records commonly refer to by a bare name, as in `{owner, repo}`. */
const SCOPES = wordSet(`owner repository organization project workspace namespace bucket table schema database branch
  channel team user collection board cluster group space directory file`);

export function kindOf(word = ''): Kind | undefined {
  return KINDS.get(singular(word));
}

export function readKey(name: string): Key {
  const parts = wordsOf(name).flatMap((word) => RUN_TOGETHER.exec(word)?.slice(1) ?? [word]);
  const spelling = parts.map(singular).join(' ');
  const kind = NOT_IDENTIFYING.test(spelling) ? undefined : kindOf(parts.at(-1));
  if (!kind) return { spelling, noun: nounOf(parts), kind: 'any' };
  // `project_id_or_key` takes either.
  const alternative = parts.indexOf('or');
  const first = alternative > 0 ? kindOf(parts[alternative - 1]) : undefined;
  return { spelling, noun: nounOf(parts.slice(0, first ? alternative - 1 : -1)), kind: first ?? kind };
}

/** Whether a key's value stands for a thing, whatever tool or record it is in. */
export function isIdentifying({ kind, noun }: Key): boolean {
  return kind !== 'any' || SCOPES.has(noun);
}

/** Whether a kind is made to be unique, as a name is not. */
export function isIdLike(kind: Kind): boolean {
  return kind === 'id' || kind === 'uuid' || kind === 'number' || kind === 'key' || kind === 'slug';
}
