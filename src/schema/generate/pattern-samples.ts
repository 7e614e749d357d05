import RandExp from 'randexp';

const RANDOM_TRIES = 48;
const JOINED_TRIES = 3;
const DULL_CHARACTERS = [...'a1A'].map((character) => character.charCodeAt(0));
const PROPERTY_OR_BRACKET = /\\p\{([^{}]+)\}|\\.|\[|\]/gs;

/** Takes the first alternative and the plainest character, and repeats everything equally often. */
class DullSampler extends RandExp {
  repeats = 1;
  private isInsideSet = false;

  override randInt(low: number, high: number): number {
    return Math.min(Math.max(low, this.repeats), high);
  }

  override _randSelect<Option>(options: Option[]): Option {
    return options[0] as Option;
  }

  override _expand(token: Parameters<RandExp['_expand']>[0]): ReturnType<RandExp['_expand']> {
    // Narrowing the members of a set one by one would spoil a negated set.
    if (this.isInsideSet) return super._expand(token);
    this.isInsideSet = true;
    const range = super._expand(token);
    this.isInsideSet = false;
    const dull = DULL_CHARACTERS.map((code) => range.clone().intersect(code, code));
    return dull.find((choice) => choice.length > 0) ?? range;
  }
}

class SeededSampler extends RandExp {
  private state = 1;

  override randInt(low: number, high: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return low + (this.state % (high - low + 1));
  }
}

/** Strings that probably match a pattern, plainest first. Lookarounds are ignored, so check each one. */
export function patternSamples(pattern: string, leastLength: number): string[] {
  try {
    const source = withAsciiProperties(pattern);
    const [dull, seeded] = [new DullSampler(source), new SeededSampler(source)];
    dull.max = seeded.max = Math.max(leastLength, 4);
    const repeats = [1, 0, leastLength, leastLength - 1, Math.ceil(leastLength / 2), 3];
    const plain = repeats.map((count) => Object.assign(dull, { repeats: count }).gen());
    return [...new Set([...plain, ...Array.from({ length: RANDOM_TRIES }, () => seeded.gen())])];
  } catch {
    // randexp can't read every pattern, and the caller has other strings to try.
    return [];
  }
}

/**
 * Strings that may match several patterns at once, as "starts with", "includes" and "ends with" do: a sample of each,
 * end to end. `opening` stands in for the first.
 */
export function joinedSamples(patterns: string[], leastLength: number, opening?: string): string[] {
  if (patterns.length < 2) return [];
  const position = (pattern: string) => Number(pattern.endsWith('$')) - Number(pattern.startsWith('^'));
  const ordered = patterns.toSorted((one, other) => position(one) - position(other));
  const samples = ordered.map((pattern) => patternSamples(pattern, 0));
  return Array.from({ length: JOINED_TRIES }, (_, choice) => {
    const [first = '', ...others] = samples.map((list) => list[choice] ?? list[0] ?? '');
    const rest = others.join('');
    return (opening ?? first).padEnd(leastLength - rest.length, 'a') + rest;
  });
}

/** randexp knows no Unicode properties, so each is narrowed to a few characters that have it. */
function withAsciiProperties(pattern: string): string {
  let isInClass = false;
  return pattern.replace(PROPERTY_OR_BRACKET, (token, property?: string) => {
    if (token === '[' || token === ']') isInClass = token === '[';
    if (!property) return token;
    const members = [...'a1A _.$'].filter((character) => new RegExp(token, 'u').test(character)).join('');
    return isInClass ? members : `[${members}]`;
  });
}
