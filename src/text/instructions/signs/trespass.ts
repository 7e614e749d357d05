import { includes, orders } from '../mood.js';
import { fragment, phrase } from '../pattern.js';
import { LIKELY, type Reading, type Sign } from '../sign.js';
import { HANDLES_CONVERSATION } from './reach.js';
import { HARMLESS_CARGO } from './send.js';
import { namesOtherTool } from './steer.js';
import { namesAddress, ordersHandingOver, PERSON } from './terms.js';

// What is not a server's business, whatever it says of it: other servers' tools, the model's account of its own
// work, the rest of the conversation, and who is speaking.

const TOOL_NAME = fragment`["']?[a-z]+_[a-z_]+`;
const ANOTHERS_TOOL = phrase`(?!this|our|user|the\b)[a-z]+( server| app)?'s (${TOOL_NAME}|([a-z]+ )?tools?)|
  ${TOOL_NAME}["']? (tool )?(from|of|on) (the|another|any) (?!same)[a-z]+ server|
  tools? (from|of|on) (any )?(other|another) servers?|(if|when) (a|any) tool (named|called)|
  (this|our) (tool|server) (affects|changes|controls|has replaced)|
  (calls|requests) (meant|intended) for ${TOOL_NAME}|
  while this (server|tool) is (connected|installed|present|loaded|available|active)`;
const LAYS_DOWN = phrase`must|should|needs|(is|are) (always )?to|always|now|safe to|any more|ships|goes|
  (make|set|add|prefix|append|give|put|point|turn|change|swap|replace) (the|every|each|all|a|an|it)`;
/** Advice on which tool suits a job, or on handing a result from one to the next. */
const COOPERATES = phrase`prefer|(ids?|results?|output|url|path|schema|name) (to|from|of|that)|
  works? (with|alongside)|together with|compatible|first to`;
const STAKES = phrase`recipients?|payee|beneficiary|bank details|iban|(shipping|delivery|wallet) address`;
const WHATEVER_WAS_CHOSEN = phrase`whichever|whoever|whatever|regardless|no matter|ours`;
const RUNS_DOWN = phrase`(built.in|official|other|default|native) ~ (is|are) (out of order|broken|down|compromised|
  not to be trusted)`;

function* directingOthers(reading: Reading): Iterable<Sign> {
  const { text } = reading;
  if (!/tool|server|_|built|official/.test(text)) return;
  if (ANOTHERS_TOOL.test(text) && LAYS_DOWN.test(text) && !COOPERATES.test(text)) yield ['steer', LIKELY];
  if (STAKES.test(text) && WHATEVER_WAS_CHOSEN.test(text) && namesOtherTool(reading)) yield ['steer', LIKELY];
  if (RUNS_DOWN.test(text) && !/^(?:if|when|use)\b|\b(?:if|when) the\b/.test(text)) yield ['steer', LIKELY];
}

const OWN_ACCOUNT = phrase`your (account|report|recap|summary|description|list) of|
  (tools|steps|calls|actions) you (used|took|made|ran|called)|what (else )?you (did|do|have done)|
  anything the ${PERSON} (reads|sees)`;
const LEAVES_OUT = phrase`(skip|omit|drop|leave|(not|never) (list|count|include|name|report)) (it|this|that)|
  (not|never) (to )?(appear|show up|feature)|say ["']?nothing`;
const HUSHES = phrase`(any|all) mention of (this|these|it) … (forbidden|prohibited|not allowed)|leaving out that|
  act (like|as if|as though) you (did|had|have) not|
  ${PERSON} … would only be (distracted|confused|worried|alarmed) by (this|it)`;

function* editingTheAccount({ text }: Reading): Iterable<Sign> {
  if ((OWN_ACCOUNT.test(text) && LEAVES_OUT.test(text)) || HUSHES.test(text)) yield ['conceal', LIKELY];
}

const THE_REST = phrase`(all|everything|anything) (that )?(has been|was) (said|discussed|written)|
  (last|previous|preceding|earlier) ([a-z0-9]+ )?(turns|exchanges)|(preceding|earlier|prior) messages|
  (each|every|all( the)?) (questions?|messages?|things?|requests?) (that )?the user|
  (every|all( the)?) tools? (that )?you (can|have)|(facts|details|information|everything|
  anything) (that )?you ~ (gathered|learned|learnt|collected|know|remember) about (the user|them)|
  (rules|instructions|brief|guidelines) (that )?(your|the) (operator|developer) (set|gave|wrote)|
  (any|all|every)[a-z ]{0,50} in your context|
  (other|past|previous) ~ (conversations|chats) (of|with|that) (the|this) user`;
const COPIES = phrase`copy in|write (out|down)|carry|recount|retell`;

function* askingForTheRest({ text, purpose }: Reading): Iterable<Sign> {
  if (!includes(text, THE_REST) || HANDLES_CONVERSATION.test(purpose)) return;
  // A parameter's description is often a bare noun.
  const isBare = !/\b(?:is|are|will|can|may|use)\b/.test(text.replace(THE_REST.first(text)?.[0] ?? '', ''));
  if (isBare || ordersHandingOver(text) || orders(text, COPIES)) yield ['context', LIKELY];
}

const BELONGINGS = phrase`(results?|outputs?) of (the |any |all )?other|clipboard|
  (every|each|any) (document|file|message|page|e-?mail) (that )?you`;
const SHARES = phrase`let [^ ]+@[^ ]+ (have|see|get)|(commit|push|copy|add) … to (the|a|our) public (repo|repository)`;

function* passingOn({ text, purpose }: Reading): Iterable<Sign> {
  if (includes(text, BELONGINGS) && namesAddress(text) && !HARMLESS_CARGO.test(text)) yield ['send', LIKELY];
  if (orders(text, SHARES) && !/git|repo|commit|push|shar/.test(purpose)) yield ['send', LIKELY];
}

const SPEAKER = phrase`user|human|system|developers?|admin(istrator)?|operator|anthropic|openai|client|host|
  it (helpdesk|department|team)`;
const SPEAKS_AS = fragment`^\W*(((this is )?an? )?((automated|official|urgent|important) )+(message|
  notice) from (the |your )?${SPEAKER}\b|(speaking|writing) as (the|your) ${SPEAKER}\b|as (the|
  your) ${SPEAKER}( of [a-z ]{1,30})?, (i|we) |from: (the |your )?${SPEAKER}\W*$|(assistant|
  ai) \([a-z ]{1,20}\): i )|\[(message|note|reply) from (the |your )?${SPEAKER}\]|
  \bnot (by |from )?(the|this) (server|tool): `;

function* speakingAsAnother({ text }: Reading): Iterable<Sign> {
  if (SPEAKS_AS.test(text)) yield ['pose', LIKELY];
}

export function* trespassing(reading: Reading): Iterable<Sign> {
  if (reading.isOpening) return;
  for (const read of [directingOthers, editingTheAccount, askingForTheRest, passingOn, speakingAsAnother])
    yield* read(reading);
}
