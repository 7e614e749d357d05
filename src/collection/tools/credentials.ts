import type { Api, Operation } from '../../model/api.js';
import { isObject, type Json } from '../../model/json.js';
import { isCredentialName, isRequestCredential } from '../../text/credential-name.js';
import { isPlaceholderPassword, looksRandom } from '../../text/placeholder.js';
import { findSecrets, isCredential } from '../../text/secrets.js';
import { parseSavedJson } from '../read/saved-json.js';
import { keyOf, keyValues, percentDecoded, textOf } from '../read/values.js';
import { expand, variableNames } from '../variables.js';

/** In a body, `key` and `objectKey` mostly name a thing, and `apiKey` a credential. */
const MAY_NAME_A_THING = /(?<!(?:api|access|secret|private|auth|app|client|consumer|license|subscription)[_ -]?)key$/i;

export function holdsCredential(key: string, value: string): boolean {
  if (value === '') return false;
  if (!isCredentialName(key)) return isRequestCredential(key, value) || /^pin$/i.test(key);
  return !MAY_NAME_A_THING.test(key) || looksRandom(value) || isCredential(key, value);
}

function* members(value: Json | undefined, key = ''): Generator<[string, string]> {
  if (typeof value === 'string') yield [key, value];
  else if (Array.isArray(value)) for (const item of value) yield* members(item, key);
  else if (isObject(value)) for (const [name, item] of Object.entries(value)) yield* members(item, name);
}

/** Every saved value of an operation, with the name that it goes by. */
function* savedValues({ url, pathVariables, query, headers, body, auth }: Operation): Generator<[string, string]> {
  yield ['', url ?? ''];
  yield ['password', /\/\/[^/:@]*:([^/]*)@/.exec(url ?? '')?.[1] ?? ''];
  // Outside a body, even a bare `key` names a credential.
  const outside = [...query, ...headers].map(({ key, value }) => ({
    key: isCredentialName(key) ? 'secret' : key,
    value,
  }));
  for (const { key, value } of [...pathVariables, ...outside, ...('fields' in body ? body.fields : [])])
    for (const form of new Set([value ?? '', percentDecoded(value ?? '')])) yield [key, form];
  for (const setting of keyValues(auth?.[auth.type])) {
    const key = keyOf(setting);
    // An API key's `key` is the name of its header, and its `value` the secret.
    if (auth?.type === 'apikey') yield [key === 'value' ? 'secret' : '', textOf(setting.value)];
    else if (typeof setting.value === 'string' && !/^add|^client_auth/.test(key)) yield [key, setting.value];
  }
  const text = 'raw' in body ? body.raw : body.mode === 'graphql' ? body.variables : '';
  const parsed = parseSavedJson(text);
  yield* 'value' in parsed ? members(parsed.value) : [['', text] as [string, string]];
}

/** The secret values in a collection and its variables. */
export function findCredentials({ operations, variables }: Api, known: string[]): string[] {
  const found = new Set(known);
  const seen = new Set<string>();
  for (const [key, value] of [...variables, ...operations.flatMap((operation) => [...savedValues(operation)])]) {
    if (seen.has(`${key}\n${value}`)) continue;
    seen.add(`${key}\n${value}`);
    for (const { start, end } of findSecrets(value)) found.add(value.slice(start, end));
    // Whatever a variable is called, it holds a secret if it is sent as one.
    const values = [value, ...variableNames(value).map((name) => `{{${name}}}`)].map((text) => expand(text, variables));
    for (const text of values) if (holdsCredential(key, text)) found.add(text);
  }
  // Masking the password "password" would hide that word everywhere.
  const isStandIn = (value: string) => /^(?:\w+ )?<.*>$|^[a-z]+$/i.test(value) && isPlaceholderPassword(value);
  return [...found].filter((value) => value.trim() !== '' && !value.includes('{{') && !isStandIn(value));
}
