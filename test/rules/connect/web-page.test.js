import { webPage } from '../../../src/rules/connect/web-page.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const elsewhere = (status, body) =>
  overHttp({ http: (_, response, { url }) => url !== '/mcp/mcp' && response.writeHead(status).end(body) });

testRule(webPage, {
  fires: {
    'a page, with the endpoint beneath it': [
      elsewhere(200, '<!DOCTYPE html><title>Notes</title>'),
      { evidence: 'Notes', fix: /answers at http.*\/mcp\/mcp/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
