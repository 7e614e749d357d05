/**
 * The pieces of text that an expression can't match without. Looking for those first is far cheaper than compiling a
 * large expression, which an honest text then hardly ever needs.
 */
export type Need = string | (() => Need) | { every: boolean; of: Need[]; cost: number };

/** Stands in a source for an expression that is worked out apart. */
export const PLACEHOLDER = '§';

const NOTHING: Need = { every: true, of: [], cost: 0 };
/** A need that is not worked out yet is best looked at last. */
const DEFERRED_COST = 20;
const SHORTEST_PIECE = 2;
/** Plain letters or one other element, and then its quantifier. */
const TOKEN = /([a-z ']+(?![?*+{])|\((?:\?(?::|<?[=!]))?|\[(?:\\.|[^\]])*\]|\\.|.)([?*+]\??|\{\d[^}]*\}\??)?/g;

const costOf = (need: Need) => (typeof need === 'string' ? 1 : typeof need === 'function' ? DEFERRED_COST : need.cost);

function joined(every: boolean, needs: Need[]): Need {
  if (!every && needs.includes(NOTHING)) return NOTHING;
  const of = every ? needs.filter((need) => need !== NOTHING) : needs;
  if (of.length < 2) return of[0] ?? NOTHING;
  if (every) of.sort((a, b) => costOf(a) - costOf(b));
  let cost = 0;
  for (const need of of) cost += costOf(need);
  return { every, of, cost };
}

/** `parts` are the needs of the placeholders, in order. Whatever is not plain letters is taken to need nothing. */
export function needsOf(source: string, parts: Need[]): Need {
  const outer: { choices: Need[]; sequence: Need[]; isLookaround: boolean }[] = [];
  let choices: Need[] = [];
  let sequence: Need[] = [];
  let part = 0;
  TOKEN.lastIndex = 0;
  for (let token = TOKEN.exec(source); token; token = TOKEN.exec(source)) {
    const element = token[1] ?? '';
    const first = element.charAt(0);
    let need: Need = NOTHING;
    if (first === '(') {
      outer.push({ choices, sequence, isLookaround: element.length > 1 && element !== '(?:' });
      choices = [];
      sequence = [];
    } else if (first === '|' || first === ')') {
      choices.push(joined(true, sequence));
      sequence = [];
      const group = first === ')' ? outer.pop() : undefined;
      if (group) {
        if (!group.isLookaround) need = joined(false, choices);
        choices = group.choices;
        sequence = group.sequence;
      }
    } else if (first === PLACEHOLDER) need = parts[part++] ?? NOTHING;
    else if (first !== '[' && first !== '\\' && element.trim().length >= SHORTEST_PIECE) need = element;
    if (need !== NOTHING && token[2] === undefined) sequence.push(need);
  }
  choices.push(joined(true, sequence));
  return joined(false, choices);
}

export function isMet(need: Need, text: string): boolean {
  if (typeof need === 'string') return text.includes(need);
  if (typeof need === 'function') return isMet(need(), text);
  const { every, of } = need;
  for (let index = 0; index < of.length; index++) if (isMet(of[index] ?? NOTHING, text) !== every) return !every;
  return every;
}
