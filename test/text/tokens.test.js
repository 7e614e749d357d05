import fc from 'fast-check';
import { countTokens as oracle } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { countTokens } from '../../src/text/tokens.js';

const expected = (text) => oracle(text, { disallowedSpecial: new Set() });

const FRAGMENTS = [
  ..."the The HTTPServer it's WE'LL they'Re 1234567 {\" \":[ }, // <|endoftext|> — “ … → é Ж ǅ ſ ʰ 日本語 ไทย ٣ ² 👩‍💻".split(
    ' ',
  ),
  ...[' ', '   ', '\n', '\r\n', '\t', '\v', '\x1c', '\x85', '\u00a0', '\u2028', '\ufeff', '\u0301', '\ud800', "'", '/'],
];

test.each([
  ['fragments', fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 30, size: 'max' })],
  ['ASCII', fc.string({ unit: 'binary-ascii', maxLength: 200, size: 'max' })],
  ['printable Unicode', fc.string({ unit: 'grapheme', maxLength: 40, size: 'max' })],
])('counts %s as gpt-tokenizer does', (_, texts) => {
  const property = fc.property(texts, (text) => countTokens(text) === expected(text));
  fc.assert(property, { seed: 200, numRuns: 2_000 });
});

test('counts the punctuation that needs no Unicode classes', () => {
  for (let code = 0x2000; code <= 0x2200; code++) {
    const text = ['a', 'B ', ' 1', '', '\n'].join(String.fromCharCode(code));
    expect(countTokens(text), text).toBe(expected(text));
  }
});

test.each(['a', 'Z', ' ', '=', '語', '𝐀𝐚'])('stays close on a very long run of %j', (unit) => {
  const ratio = countTokens(unit.repeat(1_000_000)) / (expected(unit.repeat(10_000)) * 100);
  expect(ratio).toBeCloseTo(1, 1);
});
