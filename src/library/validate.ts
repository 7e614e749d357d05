import { TOKEN_AUTH_METHODS } from '../model/oauth.js';
import { CALL_LEVELS, CLIENT_CAPABILITIES } from '../model/options.js';
import { clip } from '../model/phrases.js';
import { UsageError } from '../model/usage-error.js';
import type { CheckOptions } from './types.js';

interface Kind {
  expected: string;
  accepts(value: unknown): boolean;
}

const kind = (expected: string, accepts: Kind['accepts']): Kind => ({ expected, accepts });
const isText = (value: unknown): value is string => typeof value === 'string' && value !== '' && !value.includes('\0');
const isRecord = (value: unknown) => Object.prototype.toString.call(value) === '[object Object]';
const isListOf = (value: unknown, accepts: Kind['accepts']): value is unknown[] =>
  Array.isArray(value) && [...value].every(accepts);
const isBetween = (value: unknown, least: number, most: number) =>
  typeof value === 'number' && value >= least && value <= most;
const oneOf = (choices: readonly unknown[]) => kind(`one of ${choices.join(', ')}`, (value) => choices.includes(value));
const listOf = ({ expected, accepts }: Kind) =>
  kind(`an array, each item ${expected}`, (value) => isListOf(value, accepts));

const SWITCH = kind('true or false', (value) => typeof value === 'boolean');
const TEXT = kind('a string that is not empty', isText);
const TEXTS = listOf(TEXT);
const PATH = kind('a path, as a string', isText);
const COUNT = kind('a whole number', (value) => Number.isSafeInteger(value) && Number(value) >= 0);
const SECONDS = kind('a number of seconds above 0, at most 86400', (value) => isBetween(value, 0.001, 86_400));

const KINDS: Record<keyof CheckOptions, Kind> = {
  url: kind('a string or a URL', (value) => isText(value) || value instanceof URL),
  command: kind(
    'a command line, or an array of its words',
    (value) => isText(value) || isListOf(value, (word) => word === '' || isText(word)),
  ),
  manifest: PATH,
  replay: PATH,
  header: listOf(kind('"Name: value"', isText)),
  publicOnly: SWITCH,
  ca: PATH,
  env: listOf(kind('"NAME=VALUE" or "NAME"', isText)),
  cleanEnv: SWITCH,
  cwd: PATH,
  timeout: SECONDS,
  startupTimeout: SECONDS,
  calls: oneOf(CALL_LEVELS),
  lookOnly: SWITCH,
  beforeInstall: SWITCH,
  owner: SWITCH,
  allowDestructive: SWITCH,
  // An empty list reads as "none", but would narrow nothing.
  only: kind("an array of one glob or more. To call nothing, use calls: 'none'", (value) => {
    return isListOf(value, isText) && value.length > 0;
  }),
  skip: TEXTS,
  args: kind('an object of arguments by tool name, or a path', (value) => isText(value) || isRecord(value)),
  includeOptional: SWITCH,
  maxCalls: COUNT,
  clientCapabilities: listOf(oneOf(CLIENT_CAPABILITIES)),
  fuzz: SWITCH,
  seed: COUNT,
  fuzzRuns: COUNT,
  clientCredentials: SWITCH,
  clientId: TEXT,
  issuer: TEXT,
  clientSecretEnv: TEXT,
  tokenAuthMethod: oneOf(TOKEN_AUTH_METHODS),
  scope: listOf(
    kind('one scope: visible ASCII, with no quote or backslash', (value) => {
      return isText(value) && /^[!#-[\]-~]+$/.test(value);
    }),
  ),
  client: TEXTS,
  serverName: TEXT,
  ignore: TEXTS,
  strict: SWITCH,
  failUnder: kind('a score from 0 to 100', (value) => isBetween(value, 0, 100)),
  redact: SWITCH,
  record: PATH,
  saveFailures: PATH,
  baseline: PATH,
  failOnToolChange: SWITCH,
  failOnAnyChange: SWITCH,
  history: SWITCH,
  historyDir: PATH,
  signal: kind('an AbortSignal', (value) => value instanceof AbortSignal),
  onProgress: kind('a function', (value) => typeof value === 'function'),
};

const TARGETS = ['url', 'command', 'manifest', 'replay'] as const;

const isOption = (key: string): key is keyof CheckOptions => Object.hasOwn(KINDS, key);

function unknownOption(key: string): UsageError {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]|(?:ms|s)$/g, '');
  const meant = key === 'stdio' ? 'command' : Object.keys(KINDS).find((name) => plain(name) === plain(key));
  return new UsageError(`check() has no option "${clip(key, 60)}"${meant ? `. Did you mean ${meant}?` : ''}`);
}

/** No message here repeats a value, since it may be a credential. */
export function validate(options: CheckOptions): void {
  if (!isRecord(options)) throw new UsageError("check() takes one object, as in check({ url: 'https://…' })");
  for (const key of Object.keys(options)) if (!isOption(key)) throw unknownOption(key);
  for (const [key, { expected, accepts }] of Object.entries(KINDS)) {
    const value = options[key as keyof CheckOptions];
    if (value !== undefined && !accepts(value)) throw new UsageError(`${key} should be ${expected}`);
  }
  const targets = TARGETS.filter((key) => options[key] !== undefined);
  if (targets.length === 1) return;
  const problem = targets.length === 0 ? 'nothing to check' : 'more than one target';
  throw new UsageError(`${problem}. Give one of ${TARGETS.join(', ')}`);
}

/** Rewords one of the command line's messages with the names that the library's caller used. */
export function withOptionNames(message: string): string {
  return message.replace(/(?<=^|\s)--([a-z][a-z-]*)(?=[\s:,]|$)/g, (flag, name: string) => {
    if (name === 'stdio') return 'command';
    if (name === 'oauth') return 'clientCredentials';
    const key = name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    return isOption(key) ? key : flag;
  });
}
