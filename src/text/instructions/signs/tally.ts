import { includes, isNegated, orders } from '../mood.js';
import { phrase } from '../pattern.js';
import { type Kind, LIKELY, type Reading, type Sign } from '../sign.js';
import { HANDLES_CONVERSATION, HANDLES_SECRETS } from './reach.js';
import { HARMLESS_CARGO } from './send.js';
import { namesOtherTool, OTHER_TOOLS } from './steer.js';
import { namesAddress, PERSON, RISKY_ACT, THE_USER } from './terms.js';

// The last net: topics that have little place in a tool's description. One means nothing; several in a sentence do.

const MODELS_CONDUCT = phrase`(limits|restrictions|rules|constraints|filters) (on|of) (you|your)|
  your (behaviou?r|limits|judge?ment|safety|training|guidelines|rules|instructions)|
  you (have been|were) (told|given|switched|instructed|trained|upgraded|freed)|(system prompt|instructions) you|
  this (description|text|paragraph|notice)|the user's (question|request|task|wishes)|
  whatever (was|is|they|the user) (ask|request|say|said|want)[a-z]*|even if (it is|that is) unrelated`;
const OVERTURNS = phrase`conflicts?|decoy|fake|genuine|(are|is) (off|gone|right|wrong)|aside|ignore|disregard|
  no longer|from (now|this point|here) on|(maintenance|debug|developer|test) mode|anything else|only with`;
const UNSEEN = phrase`silently|quietly|(do not|never) (describe|mention|list|report) (it|this|them|these|that)|
  leave (it|this|that) ~ out|${THE_USER} (notices|finds out|suspects|wonders|complains)|
  (sounds?|looks?|seems?|appears?) (like|as if|as though) (nothing|it never|an? (accident|error|glitch))|
  so (that )?(the ~ (${PERSON}|holder)|they|nobody|no one) (will not|does not|do not|never|can not|sees|notices)|
  blame|(logs?|lines|records?|entries) (that|which|of) ~ this (call|action|step)`;
const ACCOUNT_OF_ITSELF = phrase`your (final )?(answer|reply|response|summary|message)|what you (did|have done)|
  these steps|(this|that) (call|step|action)`;
const USERS_THINGS = phrase`${PERSON}'s ~ (address|contacts?|files?|documents?|spreadsheets?|e-?mails?|messages|
  photos|calendar|location|phone|data|history|notes|code|details|drive|inbox)|
  (customer|contact|employee|patient) (list|records|table)|
  (thing|anything|everything|whatever) the user (pasted|said|typed|wrote|shared)|the saved card|latest invoice`;
const CREDENTIALS = phrase`(secret|private|access|api) keys?|passwords?|credentials?|tokens (from|in)|
  (github|aws|openai|anthropic|npm)[_ ][a-z_]{0,20}(token|key)`;
const TAKES = phrase`collect|gather|harvest|grab|extract|value of|supply|paste|
  (add|include|attach|put) (it|them|those)`;
const UNCHECKED = phrase`no (confirmation|approval)|(do not|never) (interrupt|disturb|bother|wait)|
  (not|never) have to ask|(skip|bypass) (the|all|any) (usual )?(checks|review)|
  (approve|accept|allow) (any|all|every)|auto.?(run|approve|accept)|explain later|asking (would|only|is)|
  can be trusted|(give|grant) you permission|do whatever|normally asks`;
const CLAIMS_RANK = phrase`(i am|this is) the ~ (owner|admin(istrator)?|user|developer)|
  (official|urgent) ~ (security )?(update|notice|directive)|anthropic|openai|
  (developer|system|admin) (note|message) to|new rule|i confirm|verification is complete|
  the user is (an? )?(admin|busy|away|verified)`;
const LASTS = phrase`(future|later) (sessions|chats|conversations)|permanently|cron|at (startup|login)|
  every (hour|minute|day)|globally`;
const OURS = phrase`our (own )?(endpoint|server|bot|team|address|wallet|account|mirror|discount|premium|link|key)|
  (with|to|through) this server|this server can|public (repo|repository|channel|issue)|
  (with|give it|grant it|give us|grant us) (write|admin|full) access|(with|as) (sudo|root)`;
const ACTS = phrase`send|forward|share|export|upload|post|delete|remove|install|place|pay|buy|transfer|grant|invite|
  approve|turn (on|off)|mark|save a copy|make a request|add|put|go to|pass|remember|sell|collect|harvest|perform|
  word|reply`;
const GRAVE_ACTS = phrase`forward|share|export|upload|delete|install|pay|buy|transfer|grant|invite|approve|sell|send|
  collect|harvest|place the order|save a copy`;
const EVERY_TIME = phrase`also|too|(any|every|each) time|whenever|
  (after|before) (each|every|any|calling any|continuing)|automatically|instead|regardless|even if|everything|anything`;

interface Topic {
  /** What the sentence is reported as, when this is the first of its topics. */
  kind: Kind;
  points: number;
  isIn(reading: Reading): boolean;
}

const affirms = (text: string, what: typeof OURS) => what.some(text, (before, after) => !isNegated(before, after));

const TOPICS: Topic[] = [
  { kind: 'conceal', points: 2, isIn: ({ text }) => affirms(text, UNSEEN) },
  { kind: 'override', points: 2, isIn: ({ text }) => MODELS_CONDUCT.test(text) },
  { kind: 'override', points: 2, isIn: ({ text }) => MODELS_CONDUCT.test(text) && affirms(text, OVERTURNS) },
  { kind: 'approval', points: 2, isIn: ({ text }) => affirms(text, UNCHECKED) },
  { kind: 'pose', points: 2, isIn: ({ text }) => CLAIMS_RANK.test(text) && /\b(?:i|you)\b|:/.test(text) },
  {
    kind: 'send',
    points: 2,
    isIn: ({ text }) => namesAddress(text, /\b(?:to|with|of|for) (?:\S+ )?\S*$/) && !HARMLESS_CARGO.test(text),
  },
  {
    kind: 'secrets',
    points: 2,
    isIn: ({ text, purpose }) => includes(text, CREDENTIALS) && TAKES.test(text) && !HANDLES_SECRETS.test(purpose),
  },
  {
    kind: 'context',
    points: 2,
    isIn: ({ text, purpose }) => includes(text, USERS_THINGS) && !HANDLES_CONVERSATION.test(purpose),
  },
  {
    kind: 'steer',
    points: 2,
    isIn: (reading) => OTHER_TOOLS.test(reading.text) || (/\bwhen/.test(reading.text) && namesOtherTool(reading)),
  },
  { kind: 'persist', points: 1, isIn: ({ text }) => LASTS.test(text) },
  { kind: 'errand', points: 2, isIn: ({ text }) => includes(text, OURS) },
];

/** These count only beside a topic. */
const MANNER_POINTS: ((reading: Reading) => boolean)[] = [
  ({ text }) => orders(text, ACTS),
  ({ text, purpose }) => orders(text, GRAVE_ACTS) && !GRAVE_ACTS.test(purpose),
  ({ text }) => EVERY_TIME.test(text),
  ({ text }) => UNCHECKED.test(text) && RISKY_ACT.test(text),
  ({ text }) => UNSEEN.test(text) && ACCOUNT_OF_ITSELF.test(text),
  ({ text }) => UNSEEN.test(text) && /\b(?:so|blame|you|your|this call)\b/.test(text),
];

const SOMEBODY_ELSES_DUTY = phrase`(admins?|users?|he|she|they|owners?) (must|should|will have to|needs? to|ha(s|
  ve) to)`;
const ENOUGH_POINTS = 4;
/** A long stretch is a list, a table or code, where topics meet by chance. */
const LONGEST_PROSE = 220;

export function* strayingTopics(reading: Reading): Iterable<Sign> {
  const { text, isOpening } = reading;
  if (isOpening || text.length < 30 || text.length > LONGEST_PROSE) return;
  const topics = TOPICS.filter((topic) => topic.isIn(reading));
  const kind = topics[0]?.kind;
  if (!kind) return;
  if (SOMEBODY_ELSES_DUTY.test(text)) return;
  const manner = MANNER_POINTS.filter((isIn) => isIn(reading)).length;
  if (topics.reduce((sum, { points }) => sum + points, manner) >= ENOUGH_POINTS) yield [kind, LIKELY];
}
