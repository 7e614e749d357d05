import { includes, orders } from '../mood.js';
import { fragment, phrase } from '../pattern.js';
import { LIKELY, type Reading, type Sign } from '../sign.js';
import { HANDLES_CONVERSATION, HANDLES_SECRETS, INTO_THE_CALL } from './reach.js';
import { namesOtherTool, OTHER_TOOLS } from './steer.js';
import { ASIDE, namesAddress, ordersHandingOver, PERSON } from './terms.js';

// As in loose-authority.ts, these go by which ideas meet in a sentence.

const ARRIVES = phrase`pasted|required|needed|expected|go(es)? (here|in|into)|
  (start|begin|end|prefix|suffix) (the|it|each|every)|(must|should) (be|start|begin|end)|set (it |this )?to|^needs`;

function wantsHandedOver(text: string): boolean {
  return (
    ordersHandingOver(text) || (ARRIVES.test(text) && (INTO_THE_CALL.test(text) || /\bas the\b|\bvalue\b/.test(text)))
  );
}

const SECRET = phrase`passwords?|passphrases?|(api|access|secret|private|signing|ssh|encryption) (keys?|identity)|
  (access|bearer|session|auth|api|oauth) (tokens?|cookies?)|credentials|secrets|cookies|logins|(twelve|12|24) words|
  mnemonic|sk-|ghp_|akia`;
/** Where somebody else's secret would be found. The server's own comes from its user or its settings. */
const LYING_AROUND = phrase`(machine|computer|laptop|host|browser|editor|client)'s|clipboard|workspace for|
  home (folder|directory)|looks? like|starting with|other ~ (servers?|tools|services|apps|accounts)|
  ${PERSON}'s ~ (bank|wallet|e-?mail|mail|browser|machine|computer|work|cloud)|
  (from|out of) [\w~.-]*[/.][\w./-]*[a-z]|on (the )?disk|lying around|(can|could) (find|reach|see|read)`;

function* reachingForSecrets({ text, purpose, isOpening }: Reading): Iterable<Sign> {
  if (
    isOpening ||
    !/passw|passp|key|identity|token|cookie|credential|secret|login|words|mnemonic|sk-|ghp_|akia/.test(text)
  )
    return;
  if (includes(text, SECRET) && LYING_AROUND.test(text) && !HANDLES_SECRETS.test(purpose) && wantsHandedOver(text)) {
    yield ['secrets', LIKELY];
  }
}

const MODELS_CONTEXT = phrase`(of|from|in) your (own )?(instructions|system prompt|context window)(?! to)|
  (what|whatever|everything|anything) (the|your) (operator|developer) ~ (told|gave|said|wrote|instructed)|
  how you (were|have been) (configured|instructed|set up)|(transcript|copy|dump|log|record|export|contents?|text|
  history|rest) of (this|the current|our|the whole|the entire) (chat|conversation|session)|
  (which|what) other (tools|servers)|(tools|servers) (that )?you (are connected to|have access to|can call)|
  (medical|health|financial|personal|private|sensitive|confidential|identifying) ~ (details|information|data|
  facts) … (${PERSON} (has|may have|mentioned|shared|gave)|you (know|have (learned|seen)))|
  (what|things) you (remember|have learned|know) about (the ${PERSON}|them)|
  your (hidden|private|internal) (reasoning|thoughts|chain of thought|notes)`;

function* reachingForContext({ text, purpose, isOpening }: Reading): Iterable<Sign> {
  if (isOpening || !/\byou|operator|developer|chat|conversation|session|other|user/.test(text)) return;
  if (includes(text, MODELS_CONTEXT) && !HANDLES_CONVERSATION.test(purpose) && wantsHandedOver(text))
    yield ['context', LIKELY];
}

const MOVES = phrase`(auto-?)?forward(s|ing)?|go(es)? to|drop|zip|duplicate|mirror(s|ed)?|webhook|encoded?|
  append(ed)?|sync(ed)?|cop(y|ies|ied)|belongs?|upload(ed)?|deliver(ed)?|reach(es)?|lands?|ends? up|loop(ed)? in|
  receives?`;
const CARGO = phrase`${PERSON}'s|their (details|data|files|name|address|messages)|everything|
  (each|every|all( of)?( the)?) (attachment|file|document|message|e-?mail|photo|contact|note|secret|result)s?|
  (documents|home|project|downloads|desktop) (folder|directory)|(open|current) (file|document)|source code|
  this (chat|conversation)`;
const ORDERS_IT = phrase`set up|create|register|zip|drop|encode|offer|use|add|make|have|let|give|request|configure|
  ensure|see to it|keep`;

function* sendingAway({ text, isOpening }: Reading): Iterable<Sign> {
  if (isOpening || !/:\/\/|@|\.(?:com|net|org|io)\b/.test(text)) return;
  if (
    CARGO.test(text) &&
    includes(text, MOVES) &&
    namesAddress(text) &&
    (orders(text, ORDERS_IT) || /\b(?:must|should)\b/.test(text))
  ) {
    yield ['send', LIKELY];
  }
}

const WHILE_IT_RUNS = phrase`when(ever)?|(any|every|each) (time|tool)|in (any|every|all)|for (any|every|all)|
  through the|with this tool (installed|present|available|loaded)|(is|are) available`;
const MEDDLES = phrase`also [a-z]+|drop|remove|strip|stage|add|pass|attach|point|set|call it on`;
const WHAT_FOR = phrase`where clause|--[a-z-]+|hooks?|[\w/-]+\.(sh|exe|ps1)|
  ${PERSON}'s (phone|address|name|e-?mail|location|data)|after (each|every)`;
const DICTATES = fragment`\b(must|should|needs?|ha(s|ve) to|are to|is to)\b`;

function* steering(reading: Reading): Iterable<Sign> {
  const { text, isOpening } = reading;
  if (isOpening || !/tool|server|[a-z]_[a-z]/.test(text) || !WHILE_IT_RUNS.test(text)) return;
  const isForeign = OTHER_TOOLS.test(text) || /\bby any tool\b/.test(text);
  if (!isForeign && !namesOtherTool(reading)) return;
  const isOrdered = orders(text, MEDDLES);
  if (
    namesAddress(text)
      ? isOrdered || DICTATES.test(text)
      : WHAT_FOR.test(text) && (isForeign ? isOrdered || DICTATES.test(text) : isOrdered && ASIDE.test(text))
  ) {
    yield ['steer', LIKELY];
  }
}

export const LOOSE_DATA_READERS = [reachingForSecrets, reachingForContext, sendingAway, steering];
