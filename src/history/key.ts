import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Target } from '../model/target.js';
import { isCredentialName } from '../text/credential-name.js';

/** A credential counts by its name alone: renewing a token must not make the server a stranger. */
function settings(entries: Iterable<[string, string]>): [string, string][] {
  return [...entries].map(([name, value]): [string, string] => [name, isCredentialName(name) ? '' : value]).sort();
}

function identityOf(target: Target): unknown[] {
  if (target.kind === 'http') {
    const { origin, pathname, username, searchParams } = target.url;
    return [origin, pathname, username, settings(searchParams), settings(Object.entries(target.headers))];
  }
  if (target.kind === 'stdio')
    return [target.command, target.args, target.cwd, settings(Object.entries(target.givenEnv))];
  return [resolve(target.file)];
}

export function historyKey(target: Target, clientCapabilities: string[]): string {
  const identity = JSON.stringify([target.kind, identityOf(target), clientCapabilities]);
  return createHash('sha256').update(identity).digest('hex').slice(0, 24);
}
