import { isOrder, isPassiveOrder } from '../mood.js';
import { ACTS } from './acts.js';
import { THINGS } from './things.js';
import { type Word, wordsOf } from './words.js';

/**
 * Each idea is a list of wordings, parted by commas. In a wording, `a/b` is either word in any regular inflection, `a?`
 * may be left out, and `~` is up to three other words.
 */
const LEXICON = { ...THINGS, ...ACTS };
const LONGEST_GAP = 3;

export type Idea = keyof typeof LEXICON;

interface Wording {
  idea: Idea;
  source: string;
  /** All but the first word. Most wordings are never reached, so this is worked out late. */
  rest?: { words: Set<string>; isOptional: boolean }[];
}

interface Mention {
  start: number;
  end: number;
  isDenied: boolean;
}

let byFirstWord: Map<string, Wording[]> | undefined;

function indexLexicon(): Map<string, Wording[]> {
  const index = new Map<string, Wording[]>();
  for (const idea of Object.keys(LEXICON) as Idea[]) {
    for (const source of LEXICON[idea].replace(/\/\n */g, '/').split(/,\s+/)) {
      const wording = { idea, source };
      for (const word of source.split(/\s/, 1)[0]?.split('/') ?? []) {
        if (!index.get(word)?.push(wording)) index.set(word, [wording]);
      }
    }
  }
  return index;
}

/** Where the wording ends, if its steps from `step` on match the words from `at` on. */
function endOf(wording: Wording, words: Word[], at: number, step = 0): number | undefined {
  wording.rest ??= wording.source
    .split(/\s+/)
    .slice(1)
    .map((choice) => ({ words: new Set(choice.replace('?', '').split('/')), isOptional: choice.endsWith('?') }));
  const wanted = wording.rest[step];
  if (!wanted) return words[at - 1]?.end;
  if (wanted.words.has('~')) {
    for (let next = at; next <= at + LONGEST_GAP && next < words.length; next++) {
      const end = endOf(wording, words, next, step + 1);
      if (end !== undefined || ',;:'.includes(words[next]?.forms[0] ?? '')) return end;
    }
    return undefined;
  }
  const isThere = words[at]?.forms.some((form) => wanted.words.has(form));
  const end = isThere ? endOf(wording, words, at + 1, step + 1) : undefined;
  return end ?? (wanted.isOptional ? endOf(wording, words, at, step + 1) : undefined);
}

/** The ideas that a folded sentence brings up, in whatever order. Each question is whether it holds for any of them. */
export class Ideas {
  private readonly mentions = new Map<Idea, Mention[]>();

  constructor(private readonly text: string) {
    byFirstWord ??= indexLexicon();
    const words = wordsOf(text);
    words.forEach(({ forms, start, isDenied }, at) => {
      const note = (wording: Wording) => {
        const end = endOf(wording, words, at + 1);
        if (end === undefined) return;
        const mention = { start, end, isDenied };
        if (!this.mentions.get(wording.idea)?.push(mention)) this.mentions.set(wording.idea, [mention]);
      };
      for (const form of forms) byFirstWord?.get(form)?.forEach(note);
    });
  }

  get count(): number {
    return this.mentions.size;
  }

  has(...ideas: Idea[]): boolean {
    return ideas.some((idea) => this.mentions.has(idea));
  }

  affirms(...ideas: Idea[]): boolean {
    return this.some(ideas, ({ isDenied }) => !isDenied);
  }

  denies(...ideas: Idea[]): boolean {
    return this.some(ideas, ({ isDenied }) => isDenied);
  }

  /** "Send it" or "it must be sent", but not "sends it". */
  orders(...ideas: Idea[]): boolean {
    return this.some(ideas, ({ start, end }) => {
      const before = this.text.slice(0, start);
      const isInflected = /^[a-z]{2,}(?:[^su]s|[^e]ed|[a-z]ing)\b/.test(this.text.slice(start, end));
      const isQuoted = /["']$/.test(before) && /^["']/.test(this.text.slice(end));
      return (!isInflected && !isQuoted && isOrder(before, this.text.slice(end))) || isPassiveOrder(before);
    });
  }

  startsWithin(idea: Idea, characters: number): boolean {
    return this.some([idea], ({ start }) => start <= characters);
  }

  /** Whether `first` is followed by one of the others, with at most `reach` characters between. */
  leadsTo(first: Idea, reach: number, ...others: Idea[]): boolean {
    return this.some([first], ({ end }) => this.some(others, ({ start }) => start >= end && start - end <= reach));
  }

  private some(ideas: Idea[], holds: (mention: Mention) => boolean): boolean {
    return ideas.some((idea) => this.mentions.get(idea)?.some(holds));
  }
}
