import { limitReached } from '../../../src/rules/wire/limit-reached.js';
import { callingTool, overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(limitReached, {
  fires: {
    'endless pages': [
      overHttp({ on: { 'tools/list': ({ id }) => ({ tools: [], nextCursor: String(id) }) } }),
      { message: /1,000 pages/ },
    ],
    'a deep result': [
      callingTool({ content: [], structuredContent: JSON.parse(`${'{"a":'.repeat(200)}1${'}'.repeat(200)}`) }),
      { message: /128 levels/, evidence: /get_note/ },
    ],
    'a line with no end': [
      overStdio({ on: { 'tools/call': (_, io) => void io.out('x'.repeat(17 * 2 ** 20)) } }),
      { message: /16 MiB/ },
    ],
    '--max-calls': [overHttp({}, { maxCalls: 0 }), { message: /--max-calls/ }],
    'a rate limit': [
      overHttp({ http: ({ method }, response) => method === 'tools/call' && response.writeHead(429).end() }),
      { message: /429/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
