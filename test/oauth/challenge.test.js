import { expect, it } from 'vitest';
import { bearerParameters } from '../../src/oauth/challenge.js';

it.each([
  ['Bearer', {}],
  ['bearer Realm="a, \\"b\\"", scope = "x y"', { realm: 'a, "b"', scope: 'x y' }],
  [
    'Bearer resource_metadata=https://a.example/m?x=1, error=e',
    { resource_metadata: 'https://a.example/m?x=1', error: 'e' },
  ],
  ['Basic realm="one", Bearer realm="two", DPoP algs="ES256"', { realm: 'two' }],
  ['Negotiate YWJj==, Bearer scope="a", scope="b"', { scope: 'a' }],
  ['Bearer realm="a" scope="b"', { realm: 'a', scope: 'b' }],
  ['Bearer realm="gateway", Bearer resource_metadata="m", scope="a"', { resource_metadata: 'm', scope: 'a' }],
  ['Bearer realm="one", Bearer realm="two"', { realm: 'one' }],
  ['Basic realm="Bearer scope=a"', null],
  ['', null],
])('reads %s', (header, expected) => expect(bearerParameters(header)).toEqual(expected));
