import { unknownMethodMishandled } from '../../../src/rules/protocol/unknown-method-mishandled.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unknownMethodMishandled, {
  fires: {
    silence: [overHttp({ on: { unknown: () => {} } }, { timeout: 1 }), { severity: 'error', message: /no answer/ }],
    'a crash': [overStdio({ on: { unknown: () => process.exit(4) } }), { severity: 'error', message: /exit code 4/ }],
    'a success': [overHttp({ on: { unknown: () => ({}) } }), { severity: 'warn' }],
    'another code': [
      overHttp({ on: { unknown: () => ({ error: { code: -32602, message: 'Invalid' } }) } }),
      { severity: 'info' },
    ],
    'status 200 in the modern era': [
      overHttp({ eras: ['modern'], sse: 'replies' }),
      { severity: 'warn', message: /not 404/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'a modern server': overHttp({ eras: ['modern'] }),
  },
});
