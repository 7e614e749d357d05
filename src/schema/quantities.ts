import { descriptionOf, spacedName } from './generate/meaning.js';
import { numbersOf, type Shape } from './generate/shape.js';
import type { Form } from './place.js';

/** `time`: a large value would make the tool look hung. `count`: it would make a large result. */
type Quantity = 'time' | 'count' | 'other';

const IDENTIFIER = /\b(i?id|uuid|number|index)s?$/;
const TIME_NAME =
  /\b(duration|time ?out|time limit|delay|sleep|wait|pause|interval|back ?off|poll(ing)?|step|retry|retries|attempt|iteration|repeat|repetition)s?\b/;
const TIME_PHRASE =
  /\b(duration|time-?out|time limit|delay|sleep|wait(ing)?|pause|interval|retry|retries|how long|(number of|many) (\w+ )?(steps|attempts|iterations|times))\b/;
const TIME_UNIT = /\b(ms|millis|(milli)?sec(ond)?s|minutes|mins)\b/;
const INSTANT = /\b(timestamp|epoch|unix)\b/;
const COUNT_NAME =
  /\b(count|limit|size|length|num|number of|max|maximum|depth|top|first|last|n|k|per page|pages|width|height|lines|results|items|rows|bytes|total|amount|quantity)\b/;
const COUNT_PHRASE = /\b(number of(?! the\b)|how many|(first|last|top|up to) n|count|limit|size|max|maximum)\b/;
/** With anything from `Number.MAX_SAFE_INTEGER` up, these come from a number type and not from the author. */
const MACHINE_LIMITS = [2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32];

export function isIdentifier(name: string): boolean {
  return IDENTIFIER.test(spacedName(name));
}

/** What a number measures, going by its name and the first sentence of its description. */
export function quantityOf({ name, described }: Form): Quantity {
  if (isIdentifier(name)) return 'other';
  const words = spacedName(name);
  const [sentence = ''] = descriptionOf(described).split(/\.\s/);
  const both = `${words} ${sentence}`;
  if (words === 'time' || TIME_NAME.test(words)) return 'time';
  if (!INSTANT.test(both) && (TIME_PHRASE.test(sentence) || TIME_UNIT.test(both))) return 'time';
  return COUNT_NAME.test(words) || COUNT_PHRASE.test(sentence) ? 'count' : 'other';
}

/** The bounds that the author chose, exclusive or not; infinite where there is none. */
export function boundsOf(shape: Shape): { low: number; high: number } {
  const chosen = (...keywords: string[]) =>
    keywords.flatMap((keyword) => numbersOf(shape, keyword)).filter((bound) => !isMachineLimit(Math.abs(bound)));
  return {
    low: Math.max(...chosen('minimum', 'exclusiveMinimum')),
    high: Math.min(...chosen('maximum', 'exclusiveMaximum')),
  };
}

/** The distance from one allowed number to the next, or 1 where any will do. */
export function stepOf(shape: Shape): number {
  return numbersOf(shape, 'multipleOf').find((multiple) => multiple > 0) ?? 1;
}

function isMachineLimit(size: number): boolean {
  return size >= Number.MAX_SAFE_INTEGER || MACHINE_LIMITS.includes(size);
}
