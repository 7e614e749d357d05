import { wordSet } from '../text/words.js';
import { readKey } from './keys.js';
import { headOf, isOnDisk, isSortOf, type Noun, nounOf, wordsOf } from './nouns.js';
import type { Profile } from './profile.js';
import { looksSensitive } from './sensitive.js';
import { bareThing, ownIdentifier, type Thing } from './thing.js';
import { isChainable } from './values.js';

const MOST_LINES = 200;
const LONGEST_LINE = 400;
/** `[FILE] a.txt`, perhaps with a column of sizes after it. */
const ENTRY = /^\[(FILE|DIR)\] +(\S+(?: \S+)*)/;
const ABSOLUTE_PATH = /^(?:\/|[A-Za-z]:\\)\S+$/;
/** `ID: 12`, `- note_id: 12`, `**Project ID:** 3`, `(id=12)`, and `with ID 12` when the value has a digit. */
const LABELLED_ID = /\b([A-Za-z]{1,32}[ _-])?(id|uuid)\b\**(?: ?[:=]\** *|\s+(?=\S*\d))[#`"']?([\w.:@/-]*\w)/gi;
const NOT_A_NOUN = wordSet('with the its an a has and new created');

/** The things in a plain listing. Prose is too easy to misread for any of them to count as surely listed. */
export function thingsInLines(text: string, producer: Profile): Thing[] {
  return text.split('\n', MOST_LINES).flatMap((raw) => {
    if (raw.length > LONGEST_LINE) return [];
    const line = raw.trim();
    const file = producer.lists ? fileIn(line, producer.subject) : undefined;
    return file ? [file] : idsIn(line, producer.subject);
  });
}

function fileIn(line: string, subject: Noun): Thing | undefined {
  const [, type = '', name] = ENTRY.exec(line) ?? [];
  const [value, noun] = name ? [name, nounOf(wordsOf(type))] : [ABSOLUTE_PATH.exec(line)?.[0], headOf(subject)];
  const kind = name ? 'name' : 'path';
  if (!isOnDisk(noun) || !isChainable(value, kind)) return undefined;
  return bareThing(ownIdentifier(value, { kind, spelling: kind }, noun), { isAnswer: false, isListed: false });
}

function idsIn(line: string, subject: Noun): Thing[] {
  const matches = [...line.matchAll(LABELLED_ID)];
  if (matches.length === 0 || line.split(' ').some(looksSensitive)) return [];
  return matches.flatMap(([, label = '', word = '', value]) => {
    const named = nounOf(wordsOf(label).filter((each) => !NOT_A_NOUN.has(each)));
    const noun = named === '' || isSortOf(subject, named) ? subject : named;
    const key = readKey(word);
    if (!isChainable(value, key.kind)) return [];
    return [bareThing(ownIdentifier(value, key, noun), { isAnswer: noun === subject, isListed: false })];
  });
}
