import { notMcp } from '../../../src/rules/connect/not-mcp.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { redirectingToSignIn } from './sign-in.js';

const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(notMcp, {
  fires: {
    'other JSON': [answering(200, {}, '{"status":"ok"}'), { message: /HTTP 200/, evidence: /ok/ }],
    'a server error': [answering(500), { message: /HTTP 500/ }],
    'a redirect to a sign-in page': [
      redirectingToSignIn(400),
      { message: /redirects to http.*\/login, where there is no MCP endpoint/, fix: /exempt the MCP path/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
    'the wrong path, which has its own rule': answering(404),
  },
});
