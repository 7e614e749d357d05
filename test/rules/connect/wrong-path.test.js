import { wrongPath } from '../../../src/rules/connect/wrong-path.js';
import { overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { redirectingToSignIn } from './sign-in.js';

const elsewhere = (status, body) =>
  overHttp({ http: (_, response, { url }) => url !== '/mcp/mcp' && response.writeHead(status).end(body) });
const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(wrongPath, {
  fires: {
    '404 everywhere': [answering(404), { message: /HTTP 404/ }],
    'an endpoint nearby': [elsewhere(404), { fix: /answers at http.*\/mcp\/mcp/ }],
    'a redirect to a sign-in page': [
      redirectingToSignIn(404),
      { message: /redirects to http.*\/login, where there is no MCP endpoint/, fix: /exempt the MCP path/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
    'the legacy transport': overSse(),
  },
});
