import { readDescription } from './described-action.js';
import { readName } from './name-action.js';
import { findPaidWording } from './paid.js';
import type { Action } from './verbs.js';
import { visibleText } from './words.js';

export { words } from './words.js';

export interface Wording {
  /** 'unknown' neither only reads nor contradicts a read-only label. */
  nameAction: Action;
  nameVerb: string | null;
  /** What the description says that this tool does. */
  describedAction: 'writes' | 'destroys' | null;
  /** The sentence that says so. */
  describedBy: string | null;
  /** The words that say a call is paid for. */
  costsMoney: string | null;
}

/** What a tool's name and description say that it does. This decides which tools may be called. */
export function readWording(name: string, description: string): Wording {
  const text = visibleText(description);
  const described = readDescription(text, name);
  const named = readName(name, described.opening);
  return {
    nameAction: named.action,
    nameVerb: named.verb,
    describedAction: described.action,
    describedBy: described.span,
    costsMoney: findPaidWording(text),
  };
}
