import { existsSync, statSync } from 'node:fs';
import { readEnvFile } from '../../files/read-env.js';
import { stringAt } from '../../model/json.js';
import type { CommandTarget } from '../../model/target.js';
import { isCredentialName } from '../../text/credential-name.js';
import { looksRandom } from '../../text/placeholder.js';
import { inheritedEnvironment, withVariables } from '../command.js';
import { commandLabel } from '../label.js';
import { EntryProblem, type Fields } from './fields.js';
import type { Expanded, Variables } from './variables.js';

export async function loadEnvFile(fields: Fields, variables: Variables): Promise<void> {
  const written = fields.text('envFile');
  if (!written) return;
  const { value, shown } = await variables.expand(written);
  if (variables.unset.size > 0) return;
  variables.fromFile = await readEnvFile(variables.path(value));
  variables.reads.add(shown);
  for (const [name, each] of variables.fromFile) {
    if (isCredentialName(name) || (!each.includes('/') && looksRandom(each))) variables.hide(each);
  }
}

/** A URL, a header, or the value of a flag that takes a header or a credential. */
function isSensitiveWord(word: string, before = ''): boolean {
  const name = /^([\w.-]+)[=:]/.exec(word)?.[1] ?? '';
  const takesSecret = (flag: string) => /^(?:-H|--headers?)$/.test(flag) || isCredentialName(flag);
  return word.includes('://') || takesSecret(name) || (/^-[\w-]+$/.test(before) && takesSecret(before));
}

/** Codex's `env_vars`, which are passed on if they are set. */
function passedOn(fields: Fields, variables: Variables): [string, string][] {
  const items = fields.raw('env_vars') ?? [];
  if (!Array.isArray(items)) throw new EntryProblem('"env_vars" should be a list of names');
  return items.flatMap((item): [string, string][] => {
    const name = stringAt(item) ?? stringAt(item, 'name');
    if (name === undefined) throw new EntryProblem('"env_vars" should be a list of names');
    const value = variables.lookUp(name);
    if (value === undefined) variables.notes.add(`${name} is not set, so it was not passed on.`);
    return value === undefined ? [] : [[name, value]];
  });
}

export async function commandTargetOf(
  fields: Fields,
  variables: Variables,
  flagEnv: Record<string, string>,
): Promise<CommandTarget> {
  const written = [fields.text('command') ?? '', ...(fields.list('args') ?? [])];
  const words: Expanded[] = [];
  for (const [index, word] of written.entries())
    words.push(await variables.expand(word, { isSensitive: isSensitiveWord(word, written[index - 1]) }));
  const named = [...variables.fromFile, ...passedOn(fields, variables)];
  for (const [name, text] of fields.pairs('env')) {
    if (Object.hasOwn(flagEnv, name)) continue;
    const isSensitive = isCredentialName(name) || text.includes('://');
    named.push([name, (await variables.expand(text, { isSensitive, isEnv: true })).value]);
  }
  const folder = await variables.expand(fields.text('cwd') ?? '.');
  const cwd = variables.path(folder.value);
  const [command = '', ...args] = words.map(({ value }) => value);
  if (variables.unset.size === 0) {
    if (command.trim() === '') throw new EntryProblem('"command" is empty');
    if ([command, cwd, ...args, ...named.flat()].some((text) => text.includes('\0')))
      throw new EntryProblem('The command, an argument or a variable holds a NUL character');
    if (!existsSync(cwd) || !statSync(cwd).isDirectory())
      throw new EntryProblem(`"cwd" is not a folder: ${folder.shown}`);
  }
  if (args.length === 0 && /^[^\s/\\]+\s+\S/.test(command))
    variables.notes.add('"command" is taken as the name of one program. Its arguments go in "args".');
  const givenEnv = { ...Object.fromEntries(named), ...flagEnv };
  const env = withVariables(inheritedEnvironment(true), givenEnv);
  const label = commandLabel(words.map(({ shown }) => shown));
  return { kind: 'stdio', command, args, env, givenEnv, isClean: true, cwd, label };
}
