import { resourceMismatch } from '../../../src/rules/oauth/resource-mismatch.js';
import { auditing, WITH_KEY } from '../../oauth/support.js';
import { ROOT_METADATA } from '../../servers/protected.js';
import { testRule } from '../../support/rule-tester.js';

const naming = (resource, server, setup) =>
  auditing({ server: { metadata: (url) => ({ resource: resource(url) }), ...server }, ...setup });
const origin = (url) => new URL(url).origin;
const atRoot = { metadataAt: ROOT_METADATA, points: false };

testRule(resourceMismatch, {
  fires: {
    'another path': [
      naming((url) => `${url}-old`),
      { severity: 'error', message: /mcp-old", but the server is at ".*\/mcp"/ },
    ],
    "the origin, in the path's document": [naming((url) => `${origin(url)}/`), { severity: 'error' }],
    'a trailing slash': [naming((url) => `${url}/`), { severity: 'warn' }],
    'another name for this machine': [naming((url) => url.replace('127.0.0.1', 'localhost')), { severity: 'warn' }],
    'the origin, when the challenge points to the root': [
      naming(origin, { metadataAt: ROOT_METADATA }),
      { severity: 'info' },
    ],
    "a neighbour's root document, when a key worked": [
      naming((url) => `${url}-other`, atRoot, WITH_KEY),
      { severity: 'info' },
    ],
  },
  quiet: {
    'a good server': auditing(),
    'the origin, at the root': naming(origin, atRoot),
    'the origin with a slash, at the root': naming((url) => `${origin(url)}/`, atRoot),
    'a scheme in capitals': naming((url) => url.replace('http', 'HTTP')),
  },
});
