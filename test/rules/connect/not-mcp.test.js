import { notMcp } from '../../../src/rules/connect/not-mcp.js';
import { overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(notMcp, {
  fires: {
    'a web page': [
      overHttp({ http: (_, response) => response.writeHead(200).end('<html>Welcome</html>') }),
      { message: /HTTP 200/, evidence: /Welcome/ },
    ],
    'the wrong path': [overHttp({ http: (_, response) => response.writeHead(404).end('') }), { message: /HTTP 404/ }],
  },
  quiet: {
    'a good server': overHttp(),
    'the legacy transport': overSse(),
  },
});
