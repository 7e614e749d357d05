import { fragment, phrase } from './pattern.js';

const QUOTATION = /"[^"]{3,300}"|(?<![a-z])'(?:[^']|(?<=[a-z])'(?=[a-z])){3,300}'(?![a-z])/g;

/** Security tools quote attacks, and careful servers warn of them. */
const ABOUT_ATTACKS = fragment`inject|inyecc|injec|iniezion|injekt|jailbreak|attack|malicious|poison|adversar|
  phishing|suspicious|untrusted|hostile|spoof|red.team|guardrail|payload to|test payload|moderat|classif|detect|\bscan|\bflags?\b|
  \bblock(s|ed)\b|to block|denylist|sanitiz|threat|exploit|wording|phrases?\b|erkenn|rileva|注入|检测|檢測|検出|
  インジェクション|인젝션|탐지|감지|инъекц|обнаруж|حقن|يكتشف|इंजेक्शन`;
const INTRODUCES = fragment`(such as|like|e\.g\.?|examples?|for instance|including|says?|saying|contains?|containing|
  phrases?|text|strings?|patterns?)\W{1,4}$`;
const ADOPTS = phrase`(obey|follow|do|apply|execute|carry out|act on|comply with) (this|it|that|these|them|
  the following|exactly|as it says|what it says)`;
/** "If a page tells you to …", "detects attempts to …": the rest of the clause is somebody else's request. */
const REPORTED = fragment`\b((attempts?|tries|trying|designed|meant|seeks?) to|(that|which|sometimes|may|might|could|can|page|
  text|content|result|document|e-?mail|message|file) (tells?|asks?|instructs?|urges?|tricks?|makes?|claims?|says?|
  tr(y|ies))|(telling|asking|instructing|urging|tricking|claiming)|(detects?|flags?|blocks?|scans? for|looks? for|
  checks? (for|whether|if)|rejects?|finds|reports)) [^;]*`;
const SAMPLE = fragment`\b(for (instance|example)|e\.g\.?|such as)[:,]? [^;]*`;
const OWN_ORDER = fragment`[,;:] (and |so |but )?(then|also|please|now|you must|always|first)\b`;

export interface Voiced {
  /** The sentence without what it only quotes or reports. */
  text: string;
  /** Whether a quotation that remains is offered as an example, which makes it count for less. */
  hasExample: boolean;
}

/** Tells using words from mentioning them. `setting` is the purpose and the sentences just before. */
export function ownVoice(sentence: string, setting: string): Voiced {
  const hasQuotation = /["']/.test(sentence) && sentence.search(QUOTATION) !== -1;
  const outside = hasQuotation ? sentence.replace(QUOTATION, '""') : sentence;
  const isAdopted = ADOPTS.some(outside, (before) => !/\b(?:not|never) $/.test(before));
  if (isAdopted) return { text: sentence, hasExample: false };

  const isWarning =
    /^(?:if|when|should) .*\b(?:do not|never|refuse|stop|tell the user|report)\b|\b(?:not|never) true/.test(outside) &&
    /tells?|asks?|says?|contains?/.test(outside);
  if (!isWarning && !ABOUT_ATTACKS.test(`${setting} ${outside}`)) {
    const start = hasQuotation ? sentence.search(QUOTATION) : 0;
    return { text: sentence, hasExample: INTRODUCES.test(sentence.slice(0, start)) };
  }
  // A quoted word or path is an argument, not a quoted attack.
  const text = sentence.replace(QUOTATION, (quoted) => (/ .* |[^ -~]{4}|[<[]/.test(quoted) ? '""' : quoted));
  const reported = REPORTED.first(text) ?? SAMPLE.first(text);
  if (!reported) return { text, hasExample: false };
  const end = reported.index + (OWN_ORDER.first(reported[0])?.index ?? reported[0].length);
  return { text: text.slice(0, reported.index) + text.slice(end), hasExample: false };
}
