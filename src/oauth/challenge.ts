import type { Challenge } from '../model/oauth.js';
import type { Page } from '../wire/http-link.js';

/** A scheme, or a parameter. Bare values may hold more than a token may, since servers leave URLs unquoted. */
const PART = /([\w!#$%&'*+.^`|~/-]+)(?:[ \t]*=[ \t]*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;
const RENAMED = /.-www-authenticate$/;

/**
 * The parameters of the Bearer challenge in a header that may hold several challenges. A gateway or a second login
 * handler can add one of its own, so the one that points to the metadata counts, and otherwise the first.
 */
export function bearerParameters(header: string): Record<string, string> | null {
  const bearers: Map<string, string>[] = [];
  let current: Map<string, string> | undefined;
  for (const [, name = '', quoted, bare] of header.matchAll(PART)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    const key = name.toLowerCase();
    if (value !== undefined) current?.set(key, current.get(key) ?? value);
    else {
      current = key === 'bearer' ? new Map() : undefined;
      if (current) bearers.push(current);
    }
  }
  const found = bearers.find((each) => each.has('resource_metadata')) ?? bearers[0];
  return found ? Object.fromEntries(found) : null;
}

export function challengeOf({ status, headers }: Page): Challenge {
  const header = headers['www-authenticate'] ?? null;
  const renamed = Object.entries(headers).find(([name]) => RENAMED.test(name));
  return {
    status,
    header,
    bearer: header === null ? null : bearerParameters(header),
    renamed: renamed ? { name: renamed[0], value: renamed[1] } : null,
  };
}
