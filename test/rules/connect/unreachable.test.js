import { unreachable } from '../../../src/rules/connect/unreachable.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(unreachable, {
  fires: {
    'a gateway with nothing behind it': [answering(502), { message: /HTTP 502/ }],
    'a rate limit': [answering(429), { message: /HTTP 429/, fix: /later/ }],
    'a connection that is cut': [overHttp({ http: (_, response) => response.destroy() }), { message: /ECONNRESET/ }],
  },
  quiet: {
    'a good server': overHttp(),
    'a server that answers wrongly': answering(500),
  },
});
