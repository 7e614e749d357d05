import { isObject, type Json } from '../model/json.js';
import { LIMITS } from '../model/limits.js';

/** Servers whose evidence is held at once share twice the room of one, and each gets at least this part of it. */
const LEAST_SHARE = 1 / 16;

/** How much more of a server's handshakes and lists may be kept. Unlike results, they are held whole to the end. */
export class Room {
  private characters: number;
  private values: number;

  constructor(sharedBy = 1) {
    const share = Math.max(LEAST_SHARE, Math.min(1, 2 / sharedBy));
    this.characters = LIMITS.keptCharacters * share;
    this.values = LIMITS.keptValues * share;
  }

  /** Makes room for a value, or names the limit that it would pass. */
  take(value: Json): 'keptCharacters' | 'keptValues' | undefined {
    let { characters, values } = this;
    const count = (each: Json | undefined): void => {
      if (--values < 0) return;
      if (typeof each === 'string') characters -= each.length;
      else if (Array.isArray(each)) each.forEach(count);
      else if (isObject(each)) {
        for (const key of Object.keys(each)) {
          characters -= key.length;
          count(each[key]);
        }
      }
    };
    count(value);
    if (values < 0) return 'keptValues';
    if (characters < 0) return 'keptCharacters';
    this.characters = characters;
    this.values = values;
    return undefined;
  }
}
