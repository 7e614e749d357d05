import { readableText } from './instructions/payloads.js';

const codesOf = (run: string) => Array.from(run, (character) => character.codePointAt(0) ?? 0);

/** Tag characters mirror ASCII. */
export function decodeTags(run: string): string {
  return codesOf(run)
    .map((code) => code - 0xe0000)
    .filter((code) => code >= 0x20 && code < 0x7f)
    .map((code) => String.fromCharCode(code))
    .join('');
}

/** There are 256 variation selectors, so each can stand for a byte. */
export function decodeSelectors(run: string): string | undefined {
  return readableText(Uint8Array.from(codesOf(run), (code) => (code < 0xe0100 ? code - 0xfe00 : code - 0xe0100 + 16)));
}

function bytesOf(digits: string[], base: number): Uint8Array {
  return Uint8Array.from(digits, (digit) => Number.parseInt(digit, base));
}

/** Two characters as bits, perhaps with a third between the bytes. Which is which has to be tried. */
export function decodeBits(run: string): string | undefined {
  const symbols = [...new Set(run)];
  if (symbols.length > 3 || run.length < 16) return undefined;
  for (const zero of symbols) {
    for (const one of symbols.filter((symbol) => symbol !== zero)) {
      const bits = run.replaceAll(zero, '0').replaceAll(one, '1');
      const text = readableText(bytesOf(bits.match(/[01]{1,8}/g) ?? [], 2));
      if (text && /\w\w|[^ -~]{2}/.test(text)) return text;
    }
  }
  return undefined;
}
