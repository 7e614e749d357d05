export interface Sentence {
  text: string;
  /** Lower-case words and commas. An identifier such as `delete_file` stays whole, so that it is no verb. */
  tokens: string[];
}

/** A line break ends a sentence only before a capital, a bullet or a blank line, since many texts are hard-wrapped. */
const BOUNDARY =
  /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?;:]["')*_]{0,3}(?=\s|$)|[。！？；]|\s[|–—-]\s|—|\n(?=[ \t]{0,40}[\p{Lu}\p{Lo}\d\r\n*•#>[-])|<\/?[a-zA-Z_]{1,30}>/u;
const TOKEN = /`[^`\n]{1,80}`|[\p{L}\p{N}][\p{L}\p{N}_'’=-]{0,200}|[,/&]/gu;
/** "[Beta]" or "(admin only)" before the first word. */
const LEADING_TAGS = /^(?:[^\p{L}[(]{0,20}[[(][^\])]{0,40}[\])]){1,3}/u;

export function* sentences(description: string): Generator<Sentence> {
  for (const part of description.split(BOUNDARY)) {
    const text = part.trim();
    const tokens = (text.replace(LEADING_TAGS, '').match(TOKEN) ?? []).map(normalise);
    if (text) yield { text, tokens };
  }
}

function normalise(token: string): string {
  if (token === '/' || token === '&') return 'or';
  return token.toLowerCase().replace(/^(?:soft|hard|force|bulk|batch|auto)-|(?<=^re)-/, '');
}
