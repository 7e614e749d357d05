import { RESERVED } from '../generate/hosts.js';
import { DIRECTORY, FILE } from '../generate/meaning.js';
import { sizeRange, take, textsOf } from '../generate/shape.js';
import type { Form } from '../place.js';
import { type TextKind, textKindOf } from '../text-kinds.js';
import type { Random } from './random.js';

const LONG = 3_000;
/** File systems allow 255 bytes to a name. */
const LONG_NAME = 200;
const RANDOM_LENGTH = 24;
const PATTERN_SAMPLES = 3;
/** Accents, CJK, surrogate pairs and right-to-left. */
const NON_ASCII = ['éñüß', '日本語', '😀🎉', 'שלום مرحبا'];
const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABC xyz_', ...NON_ASCII].map((letters) => [...letters]);
const SITE = `https://${RESERVED.host}`;
const DAYS = ['2024-02-29', '1970-01-01', '2038-12-31'];

const PLAUSIBLE: Record<Exclude<TextKind, 'text'>, string[]> = {
  url: [SITE, `${SITE}/${NON_ASCII[1]}`, `${SITE}/a/b?c=1&d=2#e`, `${SITE}/${'a'.repeat(LONG_NAME)}`],
  email: [`first.last+tag@${RESERVED.host}`, `A@mail.${RESERVED.host}`],
  date: DAYS,
  'date-time': [...DAYS.map((day) => `${day}T00:00:00Z`), '2025-12-31T23:59:59.999Z'],
  path: [DIRECTORY, FILE, ...NON_ASCII, 'two words', 'a'.repeat(LONG_NAME)],
  fixed: [],
};

/** Ordinary edge values that suit what the string is for. The caller drops those that the schema rules out. */
export function* edgeStrings(form: Form): Iterable<string> {
  const kind = textKindOf(form);
  if (kind === 'text') {
    const texts = ['', NON_ASCII.join(' '), 'a'.repeat(LONG), ' ', ...NON_ASCII, 'Two words\nand a line'];
    yield* texts.map((text) => sized(form, text));
  } else {
    // A URI, unlike an IRI, is all ASCII.
    const isUri = textsOf(form.shape, 'format').some((format) => format.startsWith('uri'));
    yield* isUri ? PLAUSIBLE[kind].map(encodeURI) : PLAUSIBLE[kind];
  }
  const count = kind === 'text' && textsOf(form.shape, 'pattern').length > 0 ? PATTERN_SAMPLES : 1;
  for (const value of take(form.values(), count)) if (typeof value === 'string') yield value;
}

/** Undefined for a kind of string that random letters would not suit. */
export function randomString(form: Form, random: Random): string | undefined {
  const kind = textKindOf(form);
  const letters = [...(random.pick(ALPHABETS) ?? []), ...(random.pick(ALPHABETS) ?? [])];
  const text = Array.from({ length: random.between(1, RANDOM_LENGTH) }, () => random.pick(letters)).join('');
  if (kind === 'url') return `${SITE}/${encodeURIComponent(text)}`;
  return kind === 'text' || kind === 'path' ? sized(form, text) : undefined;
}

/** Within the lengths both in code points and in UTF-16 units, which is what JavaScript validators count. */
function sized({ shape }: Form, text: string): string {
  const { least, most } = sizeRange(shape, 'Length');
  const kept = [...text.slice(0, most).replace(/[\ud800-\udbff]$/, '')];
  const filler = text === ' ' ? ' ' : 'a';
  return kept.join('') + filler.repeat(Math.max(0, Math.min(least, LONG) - kept.length));
}
