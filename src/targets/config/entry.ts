import { resolve } from 'node:path';
import type { ConfigEntry } from '../../model/config.js';
import type { Unusable } from '../../model/entry.js';
import { dig, isObject, type Json } from '../../model/json.js';
import { listed, quote } from '../../model/phrases.js';
import type { LiveTarget } from '../../model/target.js';
import { UsageError } from '../../model/usage-error.js';
import { secretsAmong } from '../../rules/fleet/literal-secret.js';
import { createMasker } from '../../text/mask.js';
import { commandTargetOf, loadEnvFile } from './command-entry.js';
import { EntryProblem, Fields } from './fields.js';
import { literalsOf } from './literals.js';
import { URL_FIELDS, urlTargetOf } from './url-entry.js';
import { INPUT_PREFIX, type Setting, Variables } from './variables.js';

const LONGEST_WAIT_MS = 86_400_000;

export type EntryBody = Omit<ConfigEntry, 'name' | 'key' | 'origin' | 'clients'>;

/** `node server.js` is another server in another folder. */
export function identityOf(target: LiveTarget): string {
  return JSON.stringify(
    target.kind === 'http' ? target.url.href : [resolve(target.cwd), target.command, ...target.args],
  );
}

function isRemote(fields: Fields): boolean {
  const type = fields.text('type') ?? fields.text('transport');
  const [hasCommand, hasUrl] = [fields.has('command'), URL_FIELDS.some((name) => fields.has(name))];
  if (type === undefined) {
    if (hasCommand !== hasUrl) return hasUrl;
    throw hasUrl
      ? new EntryProblem('It has both a "command" and a "url"', 'Remove one, or say which is meant with "type".')
      : new EntryProblem('It has neither a "command" nor a "url"');
  }
  const isHttp = /^(?:(?:streamable[-_]?)?http|sse|remote)$/i.test(type);
  if (!isHttp && !/^(?:stdio|local)$/i.test(type))
    throw new EntryProblem(`Its type is ${quote(type, 30)}, which mcproof cannot check`, 'Use stdio, http or sse.');
  if (isHttp ? hasUrl : hasCommand) return isHttp;
  throw new EntryProblem(`Its type is "${type}", but it has no "${isHttp ? 'url' : 'command'}"`);
}

function unsetProblem(names: string[]): EntryProblem {
  const [problem, them] = names.length === 1 ? ['is not set', 'it'] : ['are not set', 'them'];
  const inputs = names.some((name) => name.startsWith(INPUT_PREFIX))
    ? ` ${INPUT_PREFIX}ID stands in for the input that VS Code would ask for.`
    : '';
  const fix = `Set ${them} in the environment that mcproof runs in.${inputs}`;
  return new EntryProblem(`${listed(names)} ${problem}`, fix);
}

async function targetOf(fields: Fields, variables: Variables, setting: Setting): Promise<LiveTarget> {
  const isUrl = isRemote(fields);
  await loadEnvFile(fields, variables);
  const target = await (isUrl ? urlTargetOf(fields, variables) : commandTargetOf(fields, variables, setting.givenEnv));
  if (!target || variables.unset.size > 0) throw unsetProblem([...variables.unset]);
  const { client } = setting.dialect;
  if (isUrl && client === 'Claude Desktop') variables.notes.add('Claude Desktop loads no URL from its config file.');
  if (isUrl && client === 'Claude Code' && !fields.has('type'))
    variables.notes.add('Claude Code refuses a "url" without a "type". Add "type": "http".');
  return target;
}

function settingsOf(fields: Fields, notes: Set<string>) {
  const ms = (name: string, unit: number) => {
    const value = fields.positiveNumber(name);
    return value && Math.min(value * unit, LONGEST_WAIT_MS);
  };
  const timeout = ms('timeout', 1);
  // Some clients count it in seconds, and no server should hang for want of a few milliseconds.
  const isAmbiguous = timeout !== undefined && timeout < 1000;
  if (isAmbiguous) notes.add(`"timeout" is in milliseconds, and ${timeout} is too few, so it was not used.`);
  const allowed = fields.list('enabled_tools') ?? fields.list('includeTools');
  return {
    timeoutMs: ms('tool_timeout_sec', 1000) ?? (isAmbiguous ? undefined : timeout),
    startupTimeoutMs: ms('startup_timeout_sec', 1000),
    allowedTools: allowed,
    deniedTools: ['disabled_tools', 'excludeTools', 'disabledTools'].flatMap((name) => fields.list(name) ?? []),
  };
}

/** Whatever is wrong with an entry makes it unusable, and nothing more. Nothing is read for one that is turned off. */
export async function readEntry(key: string, value: Json | undefined, setting: Setting): Promise<EntryBody> {
  const variables = new Variables(setting);
  const written = { literals: literalsOf(value), isPersonal: setting.dialect.isPersonal };
  const isDisabled = dig(value, 'disabled') === true || dig(value, 'enabled') === false;
  const hidden = () => [...variables.hidden, ...secretsAmong(written.literals).map(({ secret }) => secret)];
  const common = { written, isDisabled, identity: key, deniedTools: [], reads: [], notes: [] };
  try {
    if (isDisabled) throw new EntryProblem('It is turned off');
    if (!isObject(value)) throw new EntryProblem('It should be an object with a "command" or a "url"');
    const fields = new Fields(value);
    // `"disabled": "true"` must not start what its writer meant to turn off.
    for (const name of ['disabled', 'enabled']) fields.flag(name);
    const settings = settingsOf(fields, variables.notes);
    const target = { ...(await targetOf(fields, variables, setting)), hidden: hidden() };
    const [reads, notes] = [[...variables.reads], [...variables.notes]];
    return { ...common, ...settings, target, identity: identityOf(target), reads, notes };
  } catch (error) {
    if (!(error instanceof EntryProblem || error instanceof UsageError)) throw error;
    const problem = createMasker(hidden()).text(
      error instanceof UsageError ? `It can't be used: ${error.message}` : error.message,
    );
    const target: Unusable = { kind: 'unusable', label: key, problem, fix: 'fix' in error ? error.fix : undefined };
    return { ...common, target };
  }
}
