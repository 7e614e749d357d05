import { legacySseAtMcpUrl } from '../../../src/rules/http/legacy-sse-at-mcp-url.js';
import { overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(legacySseAtMcpUrl, {
  fires: {
    '/mcp': [overSse(), { severity: 'warn' }],
  },
  quiet: {
    'a good server': overHttp(),
    '/sse': { transport: 'sse', target: { label: 'https://a.example/sse' } },
  },
});
