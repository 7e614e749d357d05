export type Pattern =
  | { kind: 'standard'; regex: RegExp }
  /** Valid ECMA-262, but not under the `u` flag that JSON Schema recommends. */
  | { kind: 'non-unicode'; regex: RegExp; reason: string }
  /** Written for another engine: JavaScript refuses it, or reads it differently. */
  | { kind: 'foreign'; reason: string }
  | { kind: 'broken'; reason: string };

const CACHE_SIZE = 1_000;
const LONGEST_ANALYSED = 50_000;
const cache = new Map<string, Pattern>();

/** An escape, a character class, the head of a special group, or a run of quantifiers, as other engines read them. */
const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pPxuN]\{[^{}]{0,80}\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?#[^)]*\)?|\([?*](?:P?<[\w-]+>|<?[=!]|[:>|])?|(?:[*+?]|\{\d+,?\d*\})+/gs;
/** Without the `u` flag these compile, but as plain characters. */
const MISREAD = /^\\[AZzGhHRKXQeaUpPN]|^\\[xu]\{|^\[.*\[:\^?\w+:\]|^\[\^?\]./s;
const FREE_SPACING = /\(\?[a-z]{0,8}x[a-z-]{0,8}[:)]/;
const FATAL_EVERYWHERE = /unterminated|unmatched|nothing to repeat|out of order|at end of pattern/;

/** Compiles a server's pattern. Run the result only inside `bounded`. */
export function readPattern(source: string): Pattern {
  let pattern = cache.get(source);
  if (!pattern) {
    pattern = classify(source);
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(source, pattern);
  }
  return pattern;
}

/** Null when the pattern can't be run. */
export function matchesPattern(source: string, text: string): boolean | null {
  const pattern = readPattern(source);
  return 'regex' in pattern ? pattern.regex.test(text) : null;
}

function classify(source: string): Pattern {
  const unicode = compile(source, 'u');
  if (unicode instanceof RegExp) return { kind: 'standard', regex: unicode };
  if (source.length > LONGEST_ANALYSED) return { kind: 'foreign', reason: unicode };
  const plain = compile(source, '');
  if (plain instanceof RegExp) {
    return isMisread(source)
      ? { kind: 'foreign', reason: unicode }
      : { kind: 'non-unicode', regex: plain, reason: unicode };
  }
  // In free-spacing mode a comment may hold anything, so the structure can't be judged.
  const skeleton = FREE_SPACING.test(source) ? null : compile(source.replace(TOKEN, neutral), '');
  const isBroken = typeof skeleton === 'string' && FATAL_EVERYWHERE.test(skeleton);
  return isBroken ? { kind: 'broken', reason: skeleton } : { kind: 'foreign', reason: plain };
}

function isMisread(source: string): boolean {
  const tokens = source.match(TOKEN) ?? [];
  const escapes = source.match(/\\.\{?/gs) ?? [];
  return [...tokens, ...escapes].some((token) => MISREAD.test(token)) || /\{,\d+\}/.test(source);
}

/** Swaps what only some engines know for a stand-in of the same structure, which leaves the faults common to all. */
function neutral(token: string, offset: number, source: string): string {
  if (token.startsWith('\\') || /^\(\?#.*\)$/s.test(token)) return 'a';
  if (token.startsWith('(')) return /[:>|=!]$/.test(token) ? '(' : '(a';
  if (token.startsWith('[')) {
    return token
      .replace(/^\[\^?\](?=.*\]$)/s, '[a')
      .replace(/\[:\^?\w+:\]|\\.(?:\{[^{}]{0,80}\}|[\da-f]*)|[^ -~]|--/gis, '\\w');
  }
  // Some engines let an anchor be repeated, and many let quantifiers stack.
  if (/[$^]/.test(source.charAt(offset - 1))) return '';
  return token.startsWith('{') ? `a${token.slice(0, token.indexOf('}') + 1)}` : token.charAt(0);
}

/** The expression, or why it does not compile. */
function compile(source: string, flags: string): RegExp | string {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    const { message } = error as Error;
    return message.slice(message.lastIndexOf(': ') + 2).toLowerCase();
  }
}
