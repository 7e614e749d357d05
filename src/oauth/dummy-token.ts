import { randomBytes } from 'node:crypto';

const ALTERED_CHARACTERS = 8;
/** A character is swapped within its ring, so that hex stays hex and base64 stays base64. */
const RINGS = ['0123456789', 'abcdef', 'ABCDEF', 'ghijklmnopqrstuvwxyz', 'GHIJKLMNOPQRSTUVWXYZ'];

/** An expired JWT that nobody signed. It is well formed, so that a server has no cause to call the request malformed. */
export function madeUpToken(): string {
  const parts = [
    { alg: 'RS256', typ: 'JWT' },
    { sub: 'mcproof-dummy-token', exp: 1 },
  ].map((part) => Buffer.from(JSON.stringify(part)));
  return [...parts, randomBytes(256)].map((bytes) => bytes.toString('base64url')).join('.');
}

/** A real token with its end changed: it has the form that this server expects, and only a real check can refuse it. */
export function alteredToken(token: string): string {
  const next = (character: string) => {
    const ring = RINGS.find((each) => each.includes(character));
    return ring?.[(ring.indexOf(character) + 1) % ring.length] ?? character;
  };
  const altered = token.slice(0, -ALTERED_CHARACTERS) + token.slice(-ALTERED_CHARACTERS).replace(/./g, next);
  return altered === token ? `${token}0` : altered;
}
