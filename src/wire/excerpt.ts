import { clip } from '../model/phrases.js';

const LONGEST_STRING = 4000;

/**
 * A copy of what was noted about a message, safe to keep for the whole run. A path can be as long as its message, and
 * in V8 even a short slice of a string keeps all of that string alive.
 */
export function excerpt<T extends object>(note: T): T {
  return JSON.parse(
    JSON.stringify(note, (_, value) => (typeof value === 'string' ? clip(value, LONGEST_STRING) : value)),
  );
}
