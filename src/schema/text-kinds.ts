import { FORMATS, formatNamed } from './generate/formats.js';
import { RESERVED } from './generate/hosts.js';
import { DIRECTORY, FILE, hostOdds, meaningfulStrings, spacedName } from './generate/meaning.js';
import { textsOf } from './generate/shape.js';
import type { Form } from './place.js';
import { isIdentifier } from './quantities.js';

/** `text` may hold anything. `fixed` has a layout that only the generator's own samples are sure to keep. */
export type TextKind = 'text' | 'url' | 'email' | 'date' | 'date-time' | 'path' | 'fixed';

const BY_SAMPLE = new Map<string | undefined, TextKind>([
  [FORMATS.uri.sample, 'url'],
  [FORMATS.email.sample, 'email'],
  [FORMATS.date.sample, 'date'],
  [FORMATS['date-time'].sample, 'date-time'],
  [DIRECTORY, 'path'],
  [FILE, 'path'],
  ...[...Object.values(RESERVED), FORMATS.cidrv4.sample].map((sample) => [sample, 'fixed'] as const),
]);
/** For a telling word anywhere in the name, as in `date_from`. */
const BY_NAME: [RegExp, TextKind][] = [
  [/\b(url|uri)s?\b/, 'url'],
  [/\be ?mails?\b(?! (body|subject|text|content))/, 'email'],
  [/\bdates?\b(?! format)/, 'date'],
  [/\b(paths?|dirs?|director(y|ies)|folders?)\b|^(source|destination|src|dest|dst)$/, 'path'],
];
const FREE_FORMATS = ['password', 'text', 'textarea', 'markdown'];

export function textKindOf({ shape, described, name }: Form): TextKind {
  const [format] = textsOf(shape, 'format').filter((each) => !FREE_FORMATS.includes(each));
  if (format === 'file-path') return 'path';
  if (format) return BY_SAMPLE.get(formatNamed(format)?.sample) ?? 'fixed';
  if (textsOf(shape, 'contentEncoding').length > 0 || hostOdds(described, name) === 'certain') return 'fixed';
  const meant = meaningfulStrings(described, name).find((sample) => BY_SAMPLE.has(sample));
  const named = isIdentifier(name) ? undefined : BY_NAME.find(([pattern]) => pattern.test(spacedName(name)));
  return BY_SAMPLE.get(meant) ?? named?.[1] ?? 'text';
}

/** Whether, taken as a path, it could lead out of the current folder. */
export function leavesFolder(text: string): boolean {
  return /^\s*([/\\~$%]|[a-z]:([/\\]|$)|file:)|(^|[/\\])\.\.([/\\]|$)/i.test(text);
}
