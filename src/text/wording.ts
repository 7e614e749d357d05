import { readDescription, statements } from './described-action.js';
import { readName } from './name-action.js';
import { findPaidWording } from './paid.js';
import { type Action, changesThings, RUNS, type Verb } from './verbs.js';
import { visibleText } from './words.js';

export interface Wording {
  /** 'unknown' neither only reads nor contradicts a read-only label. */
  nameAction: Action;
  nameVerb: string | null;
  /** The verb with which the description says what the tool is for. */
  opening: Verb | undefined;
  /** What the description says that this tool does. */
  describedAction: 'writes' | 'destroys' | null;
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
    opening: described.opening,
    describedAction: described.action,
    costsMoney: findPaidWording(text),
  };
}

const PARTICIPLES = new Map(
  Object.entries({
    sent: 'send',
    forwarded: 'forward',
    uploaded: 'upload',
    posted: 'post',
    shared: 'share',
    written: 'write',
    saved: 'save',
    deleted: 'delete',
    erased: 'erase',
    overwritten: 'overwrite',
    executed: 'execute',
  }),
);
const PASSIVE = /\b(?:is|are|gets?|will(?: also)? be) (?:also |then |\w+ly )?(\w+)/;
/** "Lists files that are deleted", "Nothing is sent". */
const DENIED_OR_SUBORDINATE = /\b(?:no|not|never|nothing|none|that|which|who|what|whether|if|when|where|how|until)\b/;

/** "A copy is sent to…" names no subject, but in a tool's description it is the tool that sends. */
function passiveVerb(tokens: string[]): string | undefined {
  const text = tokens.join(' ');
  const match = PASSIVE.exec(text);
  if (!match || DENIED_OR_SUBORDINATE.test(text.slice(0, match.index))) return undefined;
  return PARTICIPLES.get(match[1] ?? '');
}

/** The distinct verbs, in base form, by which a description says that its tool writes, sends, deletes or runs. */
export function actionWords(text: string): string[] {
  const found = new Set<string>();
  for (const { sentence, deeds } of statements(visibleText(text), '')) {
    for (const { verb } of deeds) if (RUNS.has(verb.base) || changesThings(verb)) found.add(verb.base);
    const passive = passiveVerb(sentence.tokens);
    if (passive) found.add(passive);
  }
  return [...found];
}
