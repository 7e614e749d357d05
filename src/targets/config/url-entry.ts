import { quote } from '../../model/phrases.js';
import type { UrlTarget } from '../../model/target.js';
import { isCredentialName } from '../../text/credential-name.js';
import { publicUrl } from '../../text/mask.js';
import { looksRandom } from '../../text/placeholder.js';
import { urlTarget } from '../url.js';
import { EntryProblem, type Fields } from './fields.js';
import type { Variables } from './variables.js';

/** In the order in which clients prefer them. */
export const URL_FIELDS = ['httpUrl', 'serverUrl', 'url'];

/** Codex's, which name variables instead of referring to them. */
function headersFromVariables(fields: Fields, variables: Variables): [string, string][] {
  const headers: [string, string][] = [];
  for (const [name, variable] of fields.pairs('env_http_headers')) {
    const value = variables.lookUp(variable);
    if (value) headers.push([name, value]);
    else variables.notes.add(`${variable} is not set, so the header ${quote(name)} was not sent.`);
  }
  const variable = fields.text('bearer_token_env_var');
  if (variable === undefined) return headers;
  if (!/^[A-Za-z_]\w*$/.test(variable) || looksRandom(variable))
    throw new EntryProblem('"bearer_token_env_var" should be the name of a variable, not its value');
  const token = variables.lookUp(variable);
  if (!token) variables.unset.add(variable);
  return [...headers, ['authorization', `Bearer ${token}`]];
}

/** Undefined when a variable is unset, which says more than the broken URL that it leaves. */
export async function urlTargetOf(fields: Fields, variables: Variables): Promise<UrlTarget | undefined> {
  const written = URL_FIELDS.map((name) => fields.text(name)).find((text) => text !== undefined) ?? '';
  const address = await variables.expand(written.trim(), { isSensitive: true });
  const headers: [string, string][] = [];
  const plain = new Set<string>();
  for (const [name, text] of [...fields.pairs('headers'), ...fields.pairs('http_headers')]) {
    const { value, shown } = await variables.expand(text, { isSensitive: true });
    headers.push([name, value]);
    if (value === shown && !isCredentialName(name) && !looksRandom(value)) plain.add(name.toLowerCase());
  }
  for (const [name, value] of headersFromVariables(fields, variables)) {
    headers.push([name, value]);
    plain.delete(name.toLowerCase());
  }
  if (fields.has('headersHelper'))
    variables.notes.add('"headersHelper" is never run, so the headers that it would add were not sent.');
  if (variables.unset.size > 0) return undefined;

  const byName = new Map(headers.map(([name, value]) => [name.toLowerCase(), value.trim()]));
  for (const [name, value] of byName) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new EntryProblem('A header has a name that HTTP does not allow');
    if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
      throw new EntryProblem(`The header ${quote(name)} has a character that HTTP cannot send`);
  }
  const target = urlTarget(address.value, []);
  const label = address.shown === address.value ? undefined : address.shown.replace(/(?<=:\/\/)[^/]*@|[?#].*/gs, '');
  return {
    ...target,
    headers: { ...target.headers, ...Object.fromEntries(byName) },
    plainHeaders: [...plain],
    label: label ?? publicUrl(target.url),
  };
}
