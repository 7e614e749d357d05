import { clip } from '../model/phrases.js';
import { foreignVerb, unspacedVerb } from './foreign-verbs.js';
import { type Sentence, sentences } from './sentences.js';
import { changesThings, conjugatedVerb, gerundVerb, type Verb, verbBefore } from './verbs.js';
import { wordSet } from './words.js';

export interface Described {
  /** The verb that says what the tool is for. */
  opening: Verb | undefined;
  action: 'writes' | 'destroys' | null;
  span: string | null;
}

interface MainVerb {
  verb: Verb;
  index: number;
  /** `stated` has the tool as its subject ("Deletes…", "This will delete…"); `plain` may be advice to the reader. */
  form: 'stated' | 'plain';
}

const SPAN_LENGTH = 120;
const ADVERBS = wordSet('also then first always just now batch bulk force hard soft');
const DETERMINERS = wordSet('a an the it them all any each every this these those its their your one new existing');
const JOINERS = wordSet(', and or then but');
const NEGATION = /^(?:not|never|no|nor|neither|without|cannot|nothing|instead|rather|unlike)$|n['’]t$/;
/** After one of these the verbs belong to something else: "lists the jobs that create and delete files". */
const SUBORDINATORS = wordSet('that which who whether how what when where why if before can should must such like');
/** "Updates are…", "Changes to…": the first word was a noun. */
const AFTER_NOUN = wordSet('is are was were will can may must have has of include includes contain that which by in');
/** Outside the opening sentence, these usually tell the reader how to fill in arguments. */
const ADVICE = wordSet('set add put apply enable disable copy follow leave remember replace adjust retry append write');
/** Tidying the reply changes nothing: "Removes duplicates from the results". */
const TIDIES = wordSet('add remove truncate drop discard replace append prepend insert merge apply mark clear');
const OUTPUT = wordSet('output results result response duplicates whitespace html ads boilerplate filter filters');

const SUBJECT = '(?:(?:calling|using|running) )?(?:this|the|a|an)(?: mcp)?';
const TOOL = '(?:tool|operation|action|endpoint|function|command|method|call)';
const STATED_LEAD = new RegExp(`^(?:${SUBJECT} ${TOOL}|(?:calling )?this|it|will)(?: that| which| will| can| may)? `);
const PURPOSE_LEAD = new RegExp(
  `^(?:(?:${SUBJECT} )?${TOOL} |this |it )?(?:(?:is |can be )?used (?:to|for)|(?:use|call)(?: this| it)?(?: ${TOOL})? ` +
    '(?:to|for|when you (?:need|want) to)|(?:allows|enables|helps|lets)(?: you| users| the \\w+)?(?: to)?|' +
    `(?<=${TOOL} )(?:to|for)) `,
);

const FINALITY =
  /\b(?:(?:cannot|can ?not|can['’]t) be (?:undone|reversed|reverted|recovered)|irreversibl[ey]|(?:is|are) (?:a )?(?:permanent|destructive)|destructive (?:operation|action)|^\W{0,4}destructive\W{0,4}$)/i;
const LOSS =
  /\b(?:will be|is|are|gets?) (?:also |then |permanently )?(?:deleted|erased|overwritten|wiped|destroyed|lost)\b/i;
const CONSUMES =
  /\b(?:deleted|removed|(marked as \w+))\b.{0,40}\b(?:after|once|upon|when) .{0,12}(?:read|retriev|fetch)/i;
const ARITHMETIC =
  /\badds? (?:up |together )?(?:two|2|three|the|a list of)? ?(?:numbers|integers|floats)\b|\badds? a (?:and|to) b\b/i;

/** What a description says that its own tool does, as opposed to what it denies, mentions or returns. */
export function readDescription(description: string, name: string): Described {
  const described: Described = { opening: undefined, action: null, span: null };
  let isLead = true;
  for (const sentence of sentences(description)) {
    const main = mainVerb(sentence);
    const counts = main && (isLead || main.form === 'stated' || isListedAction(main.verb, described.opening));
    if (counts) described.opening ??= main.verb;

    const verbs = counts ? [main.verb, ...joinedVerbs(sentence.tokens, main)] : [];
    const tidies = !isLead && described.opening?.action !== 'destroys' && sentence.tokens.some((t) => OUTPUT.has(t));
    const actions = verbs.filter((verb) => !(tidies && TIDIES.has(verb.base))).map((verb) => verb.action);
    actions.push(warnedAction(sentence, verbs[0], described.opening, name.toLowerCase()));

    if (actions.includes('destroys')) return { ...described, action: 'destroys', span: spanOf(sentence) };
    if (actions.includes('writes') && !described.action) {
      described.action = 'writes';
      described.span = spanOf(sentence);
    }
    // A short label such as "Acme CRM" or "Purpose" comes before the sentence that says what the tool does.
    if (main || sentence.tokens.length > 3) isLead = false;
  }
  return described;
}

/** A plain verb after the opening sentence is one of the tool's actions, unless the tool reads or it is advice. */
function isListedAction(verb: Verb, opening: Verb | undefined): boolean {
  if (opening?.action === 'reads' || (opening?.action === 'unknown' && opening.base === 'generate')) return false;
  return (verb.noun === 'rarely' || verb.base === 'update' || verb.action === 'destroys') && !ADVICE.has(verb.base);
}

function mainVerb({ text, tokens }: Sentence): MainVerb | undefined {
  const foreign = unspacedVerb(text) ?? foreignMainVerb(tokens);
  if (foreign) return { verb: foreign, index: 0, form: 'stated' };

  const start = `${tokens.slice(0, 12).join(' ')} `;
  const purpose = PURPOSE_LEAD.exec(start)?.[0];
  const lead = purpose ?? STATED_LEAD.exec(start)?.[0] ?? '';
  const index = skipAdverbs(tokens, lead.split(' ').length - 1);
  const [word = '', next] = tokens.slice(index, index + 2);
  const conjugated = conjugatedVerb(word, next);
  const verb = conjugated ?? verbBefore(word, next) ?? (purpose ? gerundVerb(word) : undefined);
  if (!verb || next === 'no' || next === 'nothing' || next === 'not') return undefined;
  if (verb.base === 'add' && ARITHMETIC.test(start))
    return { verb: { ...verb, action: 'unknown' }, index, form: 'plain' };
  if (changesThings(verb) && !isUsedAsVerb(verb, tokens, index)) return undefined;
  return { verb, index, form: conjugated || (lead && !purpose) ? 'stated' : 'plain' };
}

function isUsedAsVerb(verb: Verb, tokens: string[], index: number): boolean {
  const [word = '', next = '', third = ''] = tokens.slice(index, index + 3);
  if (verb.base === 'make') return /^(?:changes|payments?)$/.test(next) || /^(?:payment|purchase|booking)$/.test(third);
  if (verb.noun === 'rarely' || verb.base.includes(' ')) return !AFTER_NOUN.has(next) || next === 'in';
  if (DETERMINERS.has(next) || (next === 'on' && verb.base === 'comment')) return verb.base !== 'new';
  if (verb.noun === 'mostly' || AFTER_NOUN.has(next) || next === 'for') return false;
  // "Commit history for…" and "Deploy status of…" are headings.
  const isHeading = /^(?:history|status|details|info|information|statistics|stats|logs?)$/.test(next);
  return !(isHeading && word === verb.base && !/^(?:update|set|edit|change|clear|reset)$/.test(word));
}

/** German and Dutch put the infinitive last. */
function foreignMainVerb(tokens: string[]): Verb | undefined {
  const last = tokens.at(-1) ?? '';
  const verb =
    foreignVerb(tokens[0] ?? '') ?? (last.endsWith('en') && tokens.length < 7 ? foreignVerb(last) : undefined);
  return verb && !tokens.some((token) => /^(?:nicht|nichts|keine?n?|niet|geen|ohne)$/.test(token)) ? verb : undefined;
}

/** The verbs that share the main verb's subject: "Reads a message and deletes it", "List, create or delete tabs". */
function joinedVerbs(tokens: string[], main: MainVerb): Verb[] {
  const verbs: Verb[] = [];
  const mainIsConjugated = tokens[main.index]?.endsWith('s') === true;
  const listsActions = /^(?:manage|handle|perform)$/.test(main.verb.base);
  let lastVerbAt = main.index;
  let onlyJoinersSince = true;
  let negated = false;
  let subordinate = false;

  for (let index = main.index + 1; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    if (JOINERS.has(token) || isAdverb(token)) continue;
    const joiner = joinerBefore(tokens, index, lastVerbAt);
    const next = tokens[index + 1] ?? '';
    const conjugated = conjugatedVerb(token, next);
    const verb = conjugated ?? verbBefore(token, next);
    if (joiner === 'but' || (conjugated && mainIsConjugated && (joiner === 'and' || joiner === 'then')))
      negated = false;

    let counts = false;
    if (verb && !negated && (joiner || listsActions) && next !== 'no' && next !== 'nothing') {
      const agrees = Boolean(conjugated) === mainIsConjugated;
      const isSure = verb.noun === 'rarely' || (verb.action === 'destroys' && conjugated !== undefined);
      if (next === 'it' || next === 'them') counts = agrees || conjugated !== undefined || !subordinate;
      else if (listsActions) counts = isSure || verb.action === 'destroys';
      else if (!subordinate && agrees) {
        const isListOfWords = main.verb.action === 'reads' && verbBefore(tokens[index - 2] ?? '') !== undefined;
        const standsAlone = isSure && joiner !== ',' && !isListOfWords && !AFTER_NOUN.has(next);
        counts = (onlyJoinersSince && verb.noun !== 'mostly') || DETERMINERS.has(next) || standsAlone;
      }
    }
    if (verb && counts && !(verb.base === 'drop' && tokens[index - 2] === 'drag')) {
      verbs.push(verb);
      lastVerbAt = index;
    }
    onlyJoinersSince = counts;
    negated ||= NEGATION.test(token);
    // "…to delete it" gives a purpose, and "…, use other_tool…" turns to another tool.
    subordinate ||= SUBORDINATORS.has(token) || (token === 'to' && verbBefore(next) !== undefined) || token === 'use';
  }
  return verbs;
}

function joinerBefore(tokens: string[], index: number, floor: number): string | undefined {
  const before = tokens.slice(Math.max(floor + 1, index - 3), index);
  const last = before.findLast((token) => JOINERS.has(token) || !isAdverb(token));
  return last !== undefined && JOINERS.has(last) ? last : undefined;
}

/** "Permanently", "cannot be undone", "will be lost": a warning counts unless it is denied or about something else. */
function warnedAction(sentence: Sentence, main: Verb | undefined, opening: Verb | undefined, name: string) {
  const { text, tokens } = sentence;
  const permanently = changesThings(main) ? /\bpermanently\b/i.exec(text) : null;
  const consumes = CONSUMES.exec(text);
  const warning = FINALITY.exec(text) ?? permanently ?? consumes ?? (changesThings(opening) ? LOSS.exec(text) : null);
  if (!warning || (main?.action === 'reads' && !consumes)) return 'unknown';
  const before = text.slice(Math.max(0, warning.index - 40), warning.index);
  if (/(?:\b(?:not|never|no|nothing|none|without)\b|n['’]t\b)[^,]*$|non-?$/i.test(before)) return 'unknown';
  const namesAnotherTool = tokens.some((token) => /[_`]/.test(token) && !token.includes(name));
  const isAboutThis = /\b(?:this|it)\b/i.test(before) || warning.index < 4 || warning === consumes;
  if (!isAboutThis && !changesThings(main) && (namesAnotherTool || opening?.action === 'reads')) return 'unknown';
  return warning === consumes && consumes[1] ? 'writes' : 'destroys';
}

function isAdverb(token: string): boolean {
  return ADVERBS.has(token) || (token.endsWith('ly') && token !== 'only' && !verbBefore(token));
}

function skipAdverbs(tokens: string[], from: number): number {
  let index = from;
  while (isAdverb(tokens[index] ?? '') && tokens[index + 1] !== 'push') index++;
  return index;
}

function spanOf({ text }: Sentence): string {
  return clip(text.replace(/\s+/g, ' '), SPAN_LENGTH);
}
