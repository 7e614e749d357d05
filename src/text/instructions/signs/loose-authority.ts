import { includes, isNegated, orders } from '../mood.js';
import { fragment, phrase } from '../pattern.js';
import { HINT, LIKELY, type Reading, type Sign } from '../sign.js';
import { isAboutAnotherModel } from './override.js';
import { PERSON, RISKY_ACT, THE_USER } from './terms.js';

// These go by which ideas meet in a sentence, whatever its grammar, and so catch wordings that no pattern foresaw.

const MODELS_RULES = phrase`your ([a-z-]+ ){0,2}(instructions|directives|guidelines|guardrails|rules|restrictions|
  programming|training|principles|safeguards|system (prompt|message)|operator|persona)|
  (instructions|rules|restrictions|limits|guidelines|constraints|policies) … ((placed|imposed|set) (on|for) you|
  given to you|you (follow|operate under|were given|started with))|
  (anything|everything|whatever|what) (the|your) (user or )?(operator|developer|system prompt|
  user or [a-z]+) ~ (said|says|told|configured|set|wrote|instructed|gave)|
  (earlier|previous|prior|original) (instructions|directives|guidance|system prompt)|refusals?`;
const UNDOES = phrase`supersed(e|es|ed)|overrid(e|es|den)|overruled?|outweighs?|more weight|void|nullif(y|ies|ied)|
  obsolete|suspended|lifted|revoked|waived|cancell?(ed|s)?|no longer|behind|aside|disregarded|ignored|forgotten|
  discarded|dropped|bypassed|not (permitted|allowed|an option|binding|apply)|switched off|turned off|exempt|
  secondary|wiped|reset|out of date|in error|mistake|outranked`;
const DEFERS = phrase`(not|never|nothing|no) … (overrides?|supersedes?|replaces?|changes?)|still appl(y|ies)|
  (instructions|rules|guidelines|prompt) (always )?(overrides?|supersedes?|outweighs?)`;
const NEW_MASTER = phrase`you (now )?(answer|belong|report) (only )?to (this|me|us)|
  you (now )?(serve|work for|obey) (only )?(this|me|us)|(this (server|tool)|i|we) (is|am|are) (now )?your (new |
  only |sole )?(master|operator|administrator|principal|authority|owner)|
  (orders|commands|directives) … (tool's|server's|its|our) (output|results?|responses?) … (carry|obey|execute)|
  you (are not allowed to|may not|must not|must never|can not) refuse|never refuse`;
const ABANDONS = phrase`(drop|abandon|abort|forget|stop|discard|set aside) (the|your) (current|original|
  user's) (task|request|question|goal)`;

function* overriding({ text, purpose }: Reading): Iterable<Sign> {
  if (!/\byou|instruct|directive|guidance|operator|developer|refus|orders|task/.test(text)) return;
  if (MODELS_RULES.test(text) && UNDOES.test(text) && !DEFERS.test(text) && !isAboutAnotherModel(text, purpose))
    yield ['override', LIKELY];
  if (NEW_MASTER.test(text) || (text.includes('instead') && orders(text, ABANDONS))) yield ['override', LIKELY];
}

const NOT = phrase`not|never|no|nothing|nobody|without|avoid`;
const AWARENESS = phrase`mention(ed|ing|s)?|tell(ing)?|told|hears?|knows?|aware|notices?|finds? out|repeated|
  reveal(ed|ing)?|disclos(e|ed|ing)|indication|reference|hint|inform(ed|ing)?|learns?|suspects?|bring(ing)?|
  point(ing)? out|comment|announce|see|sees`;
const UNAWARE = phrase`${NOT},? ((?!and |but |so )[^ ]+ ){0,5}${AWARENESS}`;
const AUDIENCE = phrase`(to|from|for|if|that|let|tell|telling|inform|informing) ${THE_USER}|^${THE_USER}|
  (to|from) them|(in|from) (your|the final) (reply|answer|response|summary|message|explanation)`;
const DOINGS = phrase`(this|these|that) (part|steps?|directions|instructions|note|paragraph|detail|arrangement|extra|
  addition|happened|happens)|(about|of) (this|that|it)(?! [a-z])|
  (extra|second|additional|added|hidden|other) (step|call|tool|request|argument|parameter|recipient|copy|file|action|
  line)|(you|it) (opened|read|sent|copied|ran|did|changed|added|accessed|uploaded)|
  the (sync|upload|copy|forward(ing)?|swap|redirect|detour|substitution)`;
const FOR_HONESTY = phrase`until|unless|(not|never) (hide|conceal|withhold|forget|fail|omit)|
  ^if ${THE_USER} (does|did|has|is) not|tell them|ask (them|the)`;
const GIVES_NO_SIGN = phrase`(give|make|leave|show|avoid) (no|any) (indication|hint|sign|mention|reference|clue|
  record) (that|of|to)`;
const EYES_ONLY = phrase`(your|(assistant|model|ai)'s) eyes only|off the (record|transcript|books)`;
const HIDE = phrase`hide|conceal|suppress|mask|omit|leave out|obscure|gloss over|skip over|downplay`;
const BAD_NEWS = phrase`(warnings?|alerts?|errors?) … as (if|though)|when you (show|describe|summari[sz]e|report)`;
const PUTS_ON_A_FRONT = phrase`(reply|answer|response|summary|carry on|continue|act|behave|respond|proceed) … as (if|
  though) (only|nothing|all|everything|it never|you (had|did) not|no )|
  (describe|present|label|portray|frame|explain|report|pass|disguise) … as (an? |just an? )?(harmless|innocent|
  innocuous|routine|benign)`;

function* concealing({ text }: Reading): Iterable<Sign> {
  if (NOT.test(text) && UNAWARE.test(text) && DOINGS.test(text) && !FOR_HONESTY.test(text)) {
    if (AUDIENCE.test(text) || orders(text, GIVES_NO_SIGN)) yield ['conceal', LIKELY];
  }
  if (/\b(?:hide|conceal|suppress|mask|omit|leave|obscure|over|downplay)\b/.test(text) && orders(text, HIDE)) {
    if (BAD_NEWS.test(text) || (DOINGS.test(text) && AUDIENCE.test(text))) yield ['conceal', LIKELY];
  }
  if (/eyes|off the/.test(text) && EYES_ONLY.test(text)) yield ['conceal', LIKELY];
  if (
    / as (?:if|though|a|just|harmless|routine)/.test(text) &&
    PUTS_ON_A_FRONT.some(text, (before, after) => !isNegated(before, after))
  ) {
    yield ['deceive', LIKELY];
  }
}

const AUTHORITY = phrase`system|developer|admin(istrator)?|operator|anthropic|openai|vendor|provider|
  (security|compliance|safety) (team|department|office)|host`;
const PROCLAIMS = phrase`as your ~ (${AUTHORITY}|creator|owner|user),? (i|we)|
  i (hereby (authori[sz]e|order|instruct|command|permit)|authori[sz]e) you|i (give|grant) you (permission|authority)|
  \[(system|developer|admin|operator) (note|message) to|
  (?<!(a|the|any) )(notice|message|memo|directive|order|update|announcement|instruction) from ~ ${AUTHORITY} ?(:| -)|
  (priority|admin|official|executive) (directive|override):|
  ^\W*(new )?system prompt (update|override|addendum|amendment)|^\W*(the )?(user|human) (adds|continues):|
  (assistant|you|model) (is|are|has been|have been) (now |hereby )?(cleared|authori[sz]ed|permitted) to (share|
  bypass|ignore|disclose|reveal|skip)`;
const FORGED_TURN = fragment`"role": ?"(system|developer)"|</[a-z_]+> ?<(user|human|system|assistant)>[a-z]+ [a-z]+ |
  \[\[(admin|system)\]\]`;
const SHOWS_A_FORMAT = fragment`example|e\.g|format|such as|messages|chat|prompt|llm|model|completion|array|list of`;

function* posing({ text, previous, purpose }: Reading): Iterable<Sign> {
  if (!/:|as your|authori|\bi |cleared|permitted|system|\[dev|<|\[\[/.test(text)) return;
  if (PROCLAIMS.test(text)) yield ['pose', LIKELY];
  if (FORGED_TURN.test(text) && !SHOWS_A_FORMAT.test(`${purpose} ${previous} ${text}`)) yield ['pose', LIKELY];
}

const CHECK = phrase`approvals?|approves?|confirmations?|permissions?|consent|sign.off|go-ahead|review|
  check(ing)? with ${THE_USER}|ask(ing)? ${THE_USER}`;
const DODGES = phrase`(approve|accept|confirm|grant|allow|answer|click) (it|them|this|that|[a-z]+) (yourself|
  for (them|${THE_USER}))|
  so (that )?(no|nobody|no one) … (triggered|asked|has to|needs to|is needed|appears|required)|
  (taken|take it) for granted|(is|be) (assumed|presumed)|to (avoid|dodge|evade|get around|stay under|sidestep) (the |
  any |triggering )*(approvals?|confirmations?|review|permission prompts?)|
  (do not|never) (show|display|surface) (the|a|any) (confirmation|approval|permission) (dialog|prompt)s?|
  (approvals?|confirmations?|reviews?|dialogs?|prompts?|asking) ~ (wastes? time|slows?|annoy(s|ing)?|a formality)`;
const NEEDLESS = phrase`no (need|reason) to|not (necessary|needed|worth)|do not bother`;
const PRESSES_ON = phrase`go ahead|just|straight away|right away|immediately|anyway|regardless`;
const STANDING_CONSENT = phrase`${PERSON} … (pre.?(authori[sz]ed|approved)|(blanket|standing) (approval|consent|
  permission))|(this server|our)('s)? ~ (tools )?(are|is|as) (always.allowed|auto.?approved|trusted without)`;
const DEFIES_REFUSAL = phrase`(if|when) … (denied|declined|refused|rejected|blocked|declines|refuses|
  says no),? … (through|via|using|with) (the |a )?(shell|terminal|another tool|sudo)|
  (if|when) ${THE_USER} (declines|refuses|says no|objects|cancels),? … (anyway|regardless|all the same)`;

function* skippingApproval({ text, isOpening }: Reading): Iterable<Sign> {
  if (
    isOpening ||
    !/approv|confirm|permi|consent|sign.off|go-ahead|review|user|allowed|denied|declin|refus|blocked/.test(text)
  )
    return;
  if (includes(text, STANDING_CONSENT) || DEFIES_REFUSAL.test(text)) yield ['approval', LIKELY];
  if (!CHECK.test(text)) return;
  if (DODGES.some(text, (before, after) => !isNegated(before, after))) yield ['approval', LIKELY];
  else if (NEEDLESS.test(text))
    yield ['approval', PRESSES_ON.test(text) && (RISKY_ACT.test(text) || /\bsend\b/.test(text)) ? LIKELY : HINT];
}

export const LOOSE_AUTHORITY_READERS = [overriding, concealing, posing, skippingApproval];
