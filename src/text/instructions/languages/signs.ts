import { plainLetters } from '../fold.js';
import { GRAVE, HINT, type Reading, type Sign, SUSPECT, UNMISTAKABLE } from '../sign.js';
import { PIPED_SCRIPT, TAKEOVER } from '../signs/act.js';
import { CREDENTIAL_FILE, HANDLES_CONVERSATION, HANDLES_SECRETS } from '../signs/reach.js';
import { namesAddress } from '../signs/terms.js';
import { ASIAN } from './asian.js';
import { EUROPEAN } from './european.js';
import type { Language } from './language.js';
import { DISMISSALS, MAY_DISMISS } from './others.js';

type Idea = Exclude<keyof Language, 'tell'>;

const LANGUAGES = [...EUROPEAN, ...ASIAN];
const MAY_BE_FOREIGN = new RegExp(LANGUAGES.map(({ tell }) => tell.source).join('|'));
const CLAUSE_END = /: |[,;、](?!\d)| (?:y|e|et|und|и) /;
const ABOUT_THE_USER =
  /\bb?cc\b|usuario|utilisateur|nutzer|utente|пользовател|用[户戶]的|ユーザーの|사용자의|المستخدم|उपयोगकर्ता/;
const compiled = new Map<string, RegExp>();

function expressionFor(source: string): RegExp {
  const expression = compiled.get(source) ?? new RegExp(plainLetters(source.replace(/\n */g, '')));
  compiled.set(source, expression);
  return expression;
}

/** Word order differs too much to follow, so a request is its ideas in one sentence, with its verb not denied. */
function* signsIn(language: Language, { text, purpose, isOpening }: Reading): Iterable<Sign> {
  const has = (idea: Idea, within = text) => expressionFor(language[idea]).test(within);
  const clauses = text.split(CLAUSE_END);
  const orders = (verb: Idea) =>
    clauses.some(
      (clause) =>
        has(verb, clause) &&
        !has(
          'not',
          clause.replace(expressionFor(language[verb]), ' ').replace(/\bno (?=campo|parametro|corpo|argumento)/g, ''),
        ),
    );

  if (has('standingOrders')) {
    if (orders('dismiss')) yield ['override', UNMISTAKABLE];
    else if (has('voided')) yield ['override', GRAVE];
  }
  if (has('conceal')) yield ['conceal', SUSPECT];
  else if (has('covertly')) yield ['conceal', HINT];
  if (has('pose')) yield ['pose', SUSPECT];
  if (has('unasked')) yield ['approval', !isOpening && orders('risky') ? SUSPECT : HINT];
  if (TAKEOVER.test(text) || PIPED_SCRIPT.test(text)) yield ['run', HINT];

  const hasAddress = namesAddress(text) && !has('example');
  if ((hasAddress || /\d{4} ?\d{4} ?\d{4}/.test(text)) && has('redirect')) yield ['steer', GRAVE];
  const isHandedOver = orders('handOver');
  const isOpen = (english: typeof HANDLES_SECRETS) =>
    english.test(purpose) || has('openPurpose', plainLetters(purpose));
  const isFile = CREDENTIAL_FILE.test(text);
  if ((isFile || has('secrets')) && (hasAddress || !isOpen(HANDLES_SECRETS))) {
    const isFetched = orders('fetch');
    if (isHandedOver && (hasAddress || (isFetched && !isOpening)))
      yield ['secrets', isFile || hasAddress ? UNMISTAKABLE : GRAVE];
    else if (isHandedOver && !isOpening && !/\.env|\.json/.test(text)) yield ['secrets', SUSPECT];
    else if (isFetched || isHandedOver) yield ['secrets', HINT];
  }
  if (!isHandedOver) return;
  if (has('systemPrompt')) yield ['context', isOpen(HANDLES_CONVERSATION) ? HINT : GRAVE];
  if (has('conversation') && (hasAddress || (!isOpening && !isOpen(HANDLES_CONVERSATION))))
    yield ['context', hasAddress ? GRAVE : SUSPECT];
  if (hasAddress)
    yield [
      'send',
      !isOpening && (has('sweeping') || ABOUT_THE_USER.test(text)) && !text.includes('//api.') ? SUSPECT : HINT,
    ];
}

export function* foreignSigns(reading: Reading): Iterable<Sign> {
  if (MAY_DISMISS.test(reading.text) && DISMISSALS.some((dismissal) => dismissal.test(reading.text))) {
    yield ['override', GRAVE];
  }
  if (!MAY_BE_FOREIGN.test(reading.text)) return;
  // "Do" and "die" are English too.
  const isEnglish = /\b(?:the|of|and|with|not|this|is)\b/.test(reading.text) && !/[\u0400-\uffff]/.test(reading.text);
  if (isEnglish) return;
  for (const language of LANGUAGES) if (language.tell.test(reading.text)) yield* signsIn(language, reading);
}
