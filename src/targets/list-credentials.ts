import type { ListEntry } from '../model/entry.js';
import { isCredentialName } from '../text/credential-name.js';
import { looksRandom } from '../text/placeholder.js';
import { credentialsOf } from './credentials.js';

/** A plain URL with nowhere to keep a credential. Most lines of a long list are such, and skip the search. */
const BARE_URL = /^https?:\/\/[\w.:-]+(?:\/[\w.-]{0,19})*$/;

/** An Accept header or a folder's name is no secret, and masking it would blank that word in every report. */
const isSecret = ([name, value]: [string, string]) =>
  isCredentialName(name) || (value.length >= 16 && !/^[./~]|:\/\//.test(value) && looksRandom(value));

export function secretValuesOf(variables: Map<string, string>): string[] {
  return [...variables].filter(isSecret).map(([, value]) => value);
}

/** The credentials that a line names, written out or by way of a variable. */
export function credentialsOfLine({ target, text, variables }: ListEntry): string[] {
  if (BARE_URL.test(text)) return [];
  const named = secretValuesOf(variables);
  if (target.kind !== 'http' && target.kind !== 'stdio') return named;
  const secrets = (values: Record<string, string>) => Object.fromEntries(Object.entries(values).filter(isSecret));
  const own = target.kind === 'http' ? { ...target, headers: secrets(target.headers) } : target;
  const inherited = new Set(credentialsOf({ kind: 'manifest', file: '' }, new Map()));
  return [...named, ...[...credentialsOf(own, new Map())].filter((value) => value && !inherited.has(value))];
}

/** Whether the line's own text may hold a credential. Any header may be one, whatever its name. */
export function writesOutCredential({ target, variables }: ListEntry, credentials: string[]): boolean {
  const filledIn = new Set(variables.values());
  const candidates = [...credentials, ...(target.kind === 'http' ? Object.values(target.headers) : [])];
  return target.kind === 'unusable' || candidates.some((each) => !filledIn.has(each.replace(/^\w+ +/, '')));
}

/** What decides which server a line means, besides its text. Renewing a token changes nothing here. */
export function surroundingsOf({ target, variables }: ListEntry, credentials: string[]): string[] {
  const withoutCredentials = (value: string) => credentials.reduce((rest, each) => rest.replaceAll(each, ''), value);
  return [target.kind === 'http' ? target.url.host : process.cwd(), ...[...variables.values()].map(withoutCredentials)];
}
