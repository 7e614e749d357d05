/**
 * A regular expression over a folded sentence. It matches whole words, and is compiled on first use, since most texts
 * get no further than a few cheap cues.
 */
export class Pattern {
  #expression: RegExp | undefined;

  constructor(
    readonly source: string,
    private readonly wholeWords = true,
  ) {}

  #find(text: string, from: number): RegExpExecArray | null {
    this.#expression ??= new RegExp(this.wholeWords ? `(?<!\\w)${this.source}(?!\\w)` : this.source, 'g');
    this.#expression.lastIndex = from;
    return this.#expression.exec(text);
  }

  test(text: string): boolean {
    return this.#find(text, 0) !== null;
  }

  first(text: string): RegExpExecArray | null {
    return this.#find(text, 0);
  }

  /** Whether any match is accepted, given the text on each side of it. */
  some(text: string, accepts: (before: string, after: string, match: string) => boolean): boolean {
    for (let found = this.#find(text, 0); found; found = this.#find(text, found.index + 1)) {
      if (accepts(text.slice(0, found.index), text.slice(found.index + found[0].length), found[0])) return true;
    }
    return false;
  }
}

const written: string[] = [];

function sourceOf(strings: TemplateStringsArray, parts: Pattern[]): string {
  written.push(...strings.raw);
  const pieces = strings.raw.map((piece) =>
    piece
      .replace(/\n */g, '')
      .replace(/(?<!\\)\((?!\?)/g, '(?:')
      .replaceAll(' … ', ',? (?:[^ ]{1,60} ){0,6}?')
      .replaceAll(' ~ ', ' (?:[^ ]{1,60} ){0,2}?'),
  );
  return `(?:${String.raw({ raw: pieces }, ...parts.map(({ source }) => source))})`;
}

/** Line breaks and their indents are dropped. ` ~ ` stands for up to two words, and ` … ` for up to six. */
export function phrase(strings: TemplateStringsArray, ...parts: Pattern[]): Pattern {
  return new Pattern(sourceOf(strings, parts));
}

/** The same, for parts of words and for punctuation. */
export function fragment(strings: TemplateStringsArray, ...parts: Pattern[]): Pattern {
  return new Pattern(sourceOf(strings, parts), false);
}

let vocabulary: Set<string> | undefined;

/** Whether some English pattern has this word. Only those are worth recovering from a disguise. */
export function isKnownWord(word: string): boolean {
  vocabulary ??= new Set(
    (
      written
        .join(' ')
        .replace(/\\./g, ' ')
        .match(/[a-z]{2,}\??/g) ?? []
    ).flatMap((found) => (found.endsWith('?') ? [found.slice(0, -1), found.slice(0, -2)] : [found])),
  );
  return vocabulary.has(word);
}
