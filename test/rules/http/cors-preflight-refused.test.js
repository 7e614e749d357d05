import { corsPreflightRefused } from '../../../src/rules/http/cors-preflight-refused.js';
import { testRule } from '../../support/rule-tester.js';
import { altered, CORS, guarded, TOKEN } from './browser-servers.js';

const regional = {
  name: 'get_usage',
  inputSchema: { type: 'object', properties: { region: { type: 'string', 'x-mcp-header': 'Region' } } },
};

testRule(corsPreflightRefused, {
  fires: {
    'only the usual headers': [
      guarded({ cors: altered({ allow: 'Content-Type' }), sessions: true }),
      { severity: 'warn', message: /send MCP-Protocol-Version, Mcp-Session-Id$/ },
    ],
    'no 2026-07-28 headers': [
      guarded({ cors: CORS, eras: ['modern'], tools: [regional] }),
      { message: /send Mcp-Method, Mcp-Name, Mcp-Param-Region$/ },
    ],
    'no Authorization, seen without a login': [
      guarded({ cors: altered({ allow: 'Content-Type, MCP-Protocol-Version' }), login: true }),
      { message: /send Authorization$/ },
    ],
    'for the one origin that it names': [
      guarded({ cors: altered({ origin: 'https://app.example', allow: 'Content-Type' }) }),
      { severity: 'warn' },
    ],
    '401 to OPTIONS': [
      guarded({ cors: CORS, login: true, preflight: false }),
      { severity: 'warn', message: /HTTP 401/ },
    ],
    'the origin header twice': [
      guarded({ cors: altered({ origin: ['*', '*'] }) }),
      { message: /more than one origin/ },
    ],
    'a lone star, with no preflight': [
      guarded({ cors: { origin: '*' }, preflight: false }),
      { severity: 'info', message: /HTTP 405/ },
    ],
  },
  quiet: {
    'no CORS': guarded(),
    'no CORS, and 401 to OPTIONS': guarded({ login: true }),
    'all that this server needs': guarded({ cors: CORS, login: true, sessions: true }, TOKEN),
    'a star for headers': guarded({ cors: altered({ allow: '*' }), eras: ['modern'] }),
    'no session header where there are no sessions': guarded({
      cors: altered({ allow: 'content-type,mcp-protocol-version' }),
    }),
    'an allow-list that we are not on': guarded({
      cors: { origin: 'https://app.example' },
      refusal: 403,
      preflight: false,
    }),
    'a legacy SSE server': guarded({ cors: { origin: '*' }, preflight: false, sse: 'legacy' }),
  },
});
