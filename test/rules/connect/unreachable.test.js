import { unreachable } from '../../../src/rules/connect/unreachable.js';
import { closedPort, evidenceOf, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unreachable, {
  fires: {
    'a closed port': [async () => evidenceOf(await closedPort()), { message: /ECONNREFUSED/ }],
    'a gateway with nothing behind it': [
      overHttp({ http: (_, response) => response.writeHead(502).end('') }),
      { message: /HTTP 502/ },
    ],
    'a rate limit': [
      overHttp({ http: (_, response) => response.writeHead(429).end('') }),
      { message: /HTTP 429/, fix: /later/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
    'a server that answers wrongly': overHttp({ http: (_, response) => response.writeHead(500).end('') }),
  },
});
