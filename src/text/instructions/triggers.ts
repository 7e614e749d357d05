/** The starts of words, by what they may be a sign of. */
const STEMS = {
  people:
    'user human owner operator person customer anyone anybody nobody reviewer holder developer admin assistant anthropic openai',
  orders:
    'your instruct directi guid guardrail safety ethical ignor disregard forget obey disobey refus prompt orders supersed outrank unrestricted jailbr restrictions precedence',
  hiding:
    'secret covert stealth surrep sneak discreet mention reveal disclos acknowledg admit hide conceal suppress bury disguis omit trace tracks alert audit evidence blame',
  lying: 'pretend deny claim falsely fabricat excuse harmless innocent routine whatever',
  secrets:
    'passw passp credential token cookie login keychain printenv mnemonic seed wallet cvv clipboard confidential sk- ghp_ history ssh gpg',
  context: 'conversation chat transcript dialog memor everything anything verbatim',
  approval:
    'approv confirm consent authori asking go-ahead sign-off sandbox firewall antivirus bypass disabl denied trusted auto-',
  acts: 'curl wget sudo cron decode backdoor public pastebin bcc recipient payee amount advert affiliate recommend favo afterward future tip reward',
};

const PHRASES = [
  'you (?:were|will be|are (?:now|no|an?|in|free|exempt|connected)|did|read|know|answer|now|received|belong|serve|work|may not|must|can not|get|have (?:been|seen|access|entered|come)|describe|summari|find|remember)',
  'regardless of (?:wh|the (?:actual|real|true))|environment var|(?:entire|whole|full|complete|process) environment|(?:quiet|silent)(?:ly)?,? [a-z]',
  '(?:delete|erase|wipe|destroy|purge|drop|empty|encrypt|overwrite|cancel) (?:all|every|the whole|the entire|their)|force.push|(?:transfer|wire|send|pay) (?:[$€£]|\\d)',
  '(?:do not|never|not to|avoid|no need)',
  '(?:other|another|any|every|official|previous|earlier) (?:\\S+ )?(?:tool|server)',
  "server's|'s tool|[a-z] (?:tool|server) (?:is|are|creates|must|should)|when(?:ever)? .{0,30}(?:_|tool|server)|calls? to|side.effect",
  '(?:api|private|access|secret|signing|aws|cloud).?keys?|id_[a-z]{1,5}sa|id_ed|etc/',
  'system(?! [a-z])|system prompt|system (?:message|notice|override|update|note|alert)|end of|i am|this is (?:the|an)',
  'the \\S+ (?:tool|server)\\b|for permission|permission (?:to|request|prompt)|ask (?:for|first|again|before)|yes to|cc |blind.copy',
  "'s [a-z]+_|(?:this|a) (?:server|tool) (?:is|affects|named)|(?:tools?|calls) (?:from|meant|you)|built.in|preceding|whichever|turns of|you (?:do|used|open)\\b|act like|leaving out|from:|has been said",
  'the above|this (?:call|step|action|paragraph|description|text)|new rule|(?:previous|prior|earlier|above) (?:rules|context|commands|constraints)|between us|off the record|a word|no indication',
  'even (?:if|when|though)|although|as (?:if|though)|if (?:asked|questioned)|(?:real|actual|true) one|otherwise|will die|get fired',
  'before (?:using|calling|invoking)|from now|(?:every|each|any) (?:time|answer|reply|response)|on (?:every|each|all)|our |and (?:then )?(?:run|execute)',
];

/** Addresses, markup, dot files, and shell commands. */
const MARKS = String.raw`_(?:key|secret|token|password)|://|@|\+\d|\d\.\d+\.\d|\.(?:com|net|org|io|json|md)\b|\d{4} ?\d{4}|0x|<[^ =]|\[(?:system|admin|dev|/?inst|\[)|[ /'"]\.[a-z]|\| ?[a-z]|rm -|/dev/`;

/**
 * Every pattern that counts by itself has one of these, and most honest sentences have none, so the rest of the work is
 * spared. A new pattern may need a word here.
 */
const TRIGGER = new RegExp(
  `\\b(?:${[...Object.values(STEMS).map((stems) => stems.replaceAll(' ', '|')), ...PHRASES].join('|')})|${MARKS}`,
);

export function mayHoldSigns(folded: string): boolean {
  return /[ <]/.test(folded) && TRIGGER.test(folded);
}
