import { webPage } from '../../../src/rules/connect/web-page.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { redirectingToSignIn } from './sign-in.js';

const elsewhere = (status, body) =>
  overHttp({ http: (_, response, { url }) => url !== '/mcp/mcp' && response.writeHead(status).end(body) });

testRule(webPage, {
  fires: {
    'a page, with the endpoint beneath it': [
      elsewhere(200, '<!DOCTYPE html><title>Notes</title>'),
      { evidence: 'Notes', fix: /answers at http.*\/mcp\/mcp/ },
    ],
    'a redirect to a sign-in page': [
      redirectingToSignIn(200),
      { message: /redirects to http.*\/login, where there is no MCP endpoint/, fix: /exempt the MCP path/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
