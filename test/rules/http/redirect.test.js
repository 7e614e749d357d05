import { redirect } from '../../../src/rules/http/redirect.js';
import { closedPort, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const redirecting = (status, where) =>
  overHttp({
    http: async (_, response, { url }) =>
      url === '/mcp' && response.writeHead(status, { Location: await where() }).end(),
  });

testRule(redirect, {
  fires: {
    'a trailing slash': [redirecting(307, () => '/mcp/'), { severity: 'info', message: /changing the path$/ }],
    301: [redirecting(301, () => '/mcp/'), { severity: 'warn' }],
    'an internal port that is closed': [redirecting(307, closedPort), { severity: 'warn', message: /port/ }],
    'to plain HTTP': [
      {
        connection: {},
        deployment: { redirects: [{ status: 308, from: 'https://a.example/mcp', to: 'http://a.example/mcp/' }] },
      },
      { severity: 'error' },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
