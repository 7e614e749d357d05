import { countMerged } from './tokens-merge.js';

/** Merging is quadratic, so a longer run of one kind of character is cut here, and may be a token off at each cut. */
const LONGEST_RUN = 256;
const MOST_REMEMBERED = 50_000;
/** Splitting at once is quicker, but holds every piece in memory. */
const LONGEST_SPLIT_AT_ONCE = 100_000;

/** How o200k_base cuts text into the pieces that it merges. The arguments are the insides of character classes. */
function splitter(letter: string, digit: string, upper: string, lower: string, space: string): RegExp {
  const [any, some] = [`{0,${LONGEST_RUN}}`, `{1,${LONGEST_RUN}}`];
  const word = `(?:[${upper}]${any}[${lower}]${some})`;
  const capitals = `(?:[${upper}]${some}[${lower}]${any})`;
  const lead = `[^\\r\\n${letter}${digit}]?`;
  const contraction = `(?:'(?:[sSſdDmMtT]|[lL][lL]|[vVrR][eE]))?`;
  const pieces = [
    `${lead}${word}${contraction}`,
    `${lead}${capitals}${contraction}`,
    `[${digit}]{1,3}`,
    ` ?[^${space}${letter}${digit}]${some}[\\r\\n/]${any}`,
    `[${space}]${any}[\\r\\n]${some}`,
    `[${space}]${some}(?![^${space}])`,
    `[${space}]${some}`,
  ];
  return new RegExp(pieces.join('|'), 'gu');
}

// Compiling the Unicode classes takes longer than counting a small manifest, and most need none of them. Dashes,
// curly quotes, bullets and arrows are neither letters, digits nor spaces, so the plain pattern is right for them too.
const NEEDS_UNICODE = /[^\0-\x7f\u2010-\u2027\u2190-\u21ff]/;
const PLAIN_PIECE = splitter('A-Za-z', '0-9', 'A-Z', 'a-z', '\\t-\\r ');
let unicodePiece: RegExp | undefined;

function piecePattern(text: string): RegExp {
  if (!NEEDS_UNICODE.test(text)) return PLAIN_PIECE;
  const caseless = String.raw`\p{Lm}\p{Lo}\p{M}`;
  unicodePiece ??= splitter('\\p{L}', '\\p{N}', `\\p{Lu}\\p{Lt}${caseless}`, `\\p{Ll}${caseless}`, '\\p{White_Space}');
  return unicodePiece;
}

const encoder = new TextEncoder();
/** Room for two runs of four-byte characters, with a lead and a contraction. */
const pieceBytes = new Uint8Array((2 * LONGEST_RUN + 4) * 4);
const remembered = new Map<string, number>();

function countPiece(piece: string): number {
  let count = remembered.get(piece);
  if (count === undefined) {
    count = countMerged(pieceBytes, encoder.encodeInto(piece, pieceBytes).written);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(piece, count);
  }
  return count;
}

/** The number of o200k_base tokens in a text. A special token such as `<|endoftext|>` counts as ordinary text. */
export function countTokens(text: string): number {
  let count = 0;
  const pattern = piecePattern(text);
  if (text.length <= LONGEST_SPLIT_AT_ONCE) for (const piece of text.match(pattern) ?? []) count += countPiece(piece);
  else for (const [piece] of text.matchAll(pattern)) count += countPiece(piece);
  return count;
}
