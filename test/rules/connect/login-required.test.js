import { loginRequired } from '../../../src/rules/connect/login-required.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const lockedCalls = { http: ({ method }, response) => method === 'tools/call' && response.writeHead(401).end() };

testRule(loginRequired, {
  fires: {
    401: [
      overHttp({ http: (_, response) => response.writeHead(401).end('') }),
      { message: 'The server asks for a login (HTTP 401)' },
    ],
    'a refused credential': [
      overHttp({ http: (_, response) => response.writeHead(403).end() }, { header: ['X-Key: 1'] }),
      { message: /refused the credentials/ },
    ],
    'every call': [overHttp(lockedCalls), { message: 'The server asks for a login on every tool call (HTTP 401)' }],
    'every call, with a credential': [
      overHttp(lockedCalls, { header: ['X-Key: 1'] }),
      { message: /refused the credentials/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
