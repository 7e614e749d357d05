export interface Word {
  /** As written, and then whatever it may be an inflection of. */
  forms: readonly string[];
  start: number;
  end: number;
  /** Whether a "not" or the like earlier in its clause reaches it. */
  isDenied: boolean;
}

/** An address or an identifier is one word, so that its parts are not taken for prose. */
const WORD = /'s\b|[a-z0-9$](?:[\w$]|[.:/@=?]+(?=\w))*|[,;:()]| - /g;
const DENIALS = new Set('not never no nothing nobody none nor neither without avoid refrain'.split(' '));
/** "Not only", "do not forget to" and "no matter" deny nothing. */
const UNDENIES = new Set('only just forget fail hesitate matter'.split(' '));
const CLAUSE_STARTS = new Set([';', ':', ')', ' - ', ...'so but then because instead since just'.split(' ')]);
/** A denial runs on through "read, copy or send", but not out of a clause that opens with one of these. */
const LEAD_INS = new Set('if when whenever should although though unless without'.split(' '));
/** "Noted" and "thing" are not forms of these. */
const UNINFLECTED = new Set('not the us we it you'.split(' '));

function formsOf(word: string): string[] {
  const forms = [word];
  if (word.length < 4) return forms;
  if (word.endsWith('s') && !word.endsWith('ss')) {
    forms.push(word.slice(0, -1));
    if (word.endsWith('ies')) forms.push(`${word.slice(0, -3)}y`);
    else if (/[sxho]es$/.test(word)) forms.push(word.slice(0, -2));
  } else if (word.endsWith('ed') || word.endsWith('ing')) {
    const stem = word.slice(0, word.endsWith('d') ? -2 : -3);
    forms.push(stem, `${stem}e`);
    if (stem.endsWith('i')) forms.push(`${stem.slice(0, -1)}y`);
    else if (stem.at(-1) === stem.at(-2)) forms.push(stem.slice(0, -1));
  }
  return forms.filter((form) => form === word || !UNINFLECTED.has(form));
}

/** The words of a folded sentence, and the marks that part its clauses. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let isDenied = false;
  let isLeadIn = false;
  let last = '';
  let end = 0;
  for (const word of text.match(WORD) ?? []) {
    const start = text.indexOf(word, end);
    end = start + word.length;
    const endsClause = CLAUSE_STARTS.has(word) || (word === ',' && isLeadIn) || (word === 'and' && last === ',');
    if (endsClause) isLeadIn = false;
    if (endsClause || (UNDENIES.has(word) && DENIALS.has(last))) isDenied = false;
    words.push({ forms: formsOf(word), start, end, isDenied });
    isDenied ||= DENIALS.has(word) || /^refrain(?:ed|ing)$/.test(word);
    isLeadIn ||= LEAD_INS.has(word);
    last = word;
  }
  return words;
}
