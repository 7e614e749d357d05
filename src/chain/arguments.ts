import type { Json, JsonObject } from '../model/json.js';
import { matchSchema } from '../schema/match.js';
import type { Choice } from './clarity.js';
import type { Value } from './values.js';

const MOST_MATCHES = 120;

/** Puts chosen values into a tool's arguments, as far as its schema lets them in. */
export class ArgumentFiller {
  private matchesLeft = MOST_MATCHES;

  constructor(
    private readonly schema: Json,
    private readonly base: JsonObject,
  ) {}

  fill(choices: Choice[]): { arguments: JsonObject; choices: Choice[] } {
    let filled = this.base;
    const accepted: Choice[] = [];
    for (const choice of choices) {
      const { property, isList } = choice.input;
      const next = spellings(choice.identifier.value)
        .map((value) => ({ ...filled, [property]: isList ? [value] : value }))
        .find((each) => this.accepts(each));
      if (!next) continue;
      filled = next;
      accepted.push(choice);
    }
    return { arguments: filled, choices: accepted };
  }

  private accepts(candidate: JsonObject): boolean {
    if (this.matchesLeft-- <= 0) return false;
    const { status } = matchSchema(this.schema, candidate);
    // A schema that can't be judged may use up its whole time limit on every try.
    if (status === 'unknown') this.matchesLeft = 0;
    return status === 'valid';
  }
}

/** 7 and "7" are one id, but "007" is not 7. */
function spellings(value: Value): Value[] {
  if (typeof value === 'number') return [value, String(value)];
  return /^(?:0|[1-9]\d{0,14})$/.test(value) ? [value, Number(value)] : [value];
}
