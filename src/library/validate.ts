import {
  firstMistake,
  isRecord,
  isText,
  type Kind,
  kind,
  oneOf,
  PATH,
  SHARED_KINDS,
  SWITCH,
} from '../cli/options/kinds.js';
import { firstWrongWaiver } from '../cli/settings/waivers.js';
import { CALL_LEVELS } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import type { CheckOptions } from './types.js';

const KINDS: Record<keyof CheckOptions, Kind> = {
  ...SHARED_KINDS,
  url: kind('a string or a URL', (value) => isText(value) || value instanceof URL),
  replay: PATH,
  beforeInstall: SWITCH,
  allowDestructive: SWITCH,
  calls: oneOf(CALL_LEVELS),
  record: PATH,
  saveFailures: PATH,
  history: SWITCH,
  historyDir: PATH,
  signal: kind('an AbortSignal', (value) => value instanceof AbortSignal),
  onProgress: kind('a function', (value) => typeof value === 'function'),
};

const TARGETS = ['url', 'command', 'manifest', 'replay'] as const;

const isOption = (key: string): key is keyof CheckOptions => Object.hasOwn(KINDS, key);

export function validate(options: CheckOptions): void {
  if (!isRecord(options)) throw new UsageError("check() takes one object, as in check({ url: 'https://…' })");
  const mistake = firstMistake(options, KINDS) ?? firstWrongWaiver(options.waivers);
  if (mistake) throw new UsageError(mistake.problem);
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
