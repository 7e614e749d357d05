import { mirroredHeadersUnchecked } from '../../../src/rules/http/mirrored-headers-unchecked.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(mirroredHeadersUnchecked, {
  fires: {
    'no check at all': [
      overHttp({ eras: ['modern'], ignoresHeaders: true }),
      {
        severity: 'error',
        evidence:
          'Mcp-Method absent, Mcp-Method unlike the body, MCP-Protocol-Version unlike the body, Mcp-Name unlike the body',
      },
    ],
    'the wrong code': [
      overHttp({
        eras: ['modern'],
        http: ({ id }, response, { headers }) =>
          !headers['mcp-method'] &&
          response
            .writeHead(400)
            .end(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32600, message: 'Missing header' } })),
      }),
      { severity: 'warn' },
    ],
  },
  quiet: {
    'a server that checks': overHttp({ eras: ['modern'] }),
    'a legacy server': overHttp(),
    stdio: overStdio({ eras: ['modern'] }),
  },
});
