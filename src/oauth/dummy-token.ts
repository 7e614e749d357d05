import { randomBytes } from 'node:crypto';

/** An expired JWT that nobody signed. It is well formed, so that a server has no cause to call the request malformed. */
export function madeUpToken(): string {
  const parts = [
    { alg: 'RS256', typ: 'JWT' },
    { sub: 'mcproof-dummy-token', exp: 1 },
  ].map((part) => Buffer.from(JSON.stringify(part)));
  return [...parts, randomBytes(256)].map((bytes) => bytes.toString('base64url')).join('.');
}
