import { originNotValidated } from '../../../src/rules/http/origin-not-validated.js';
import { overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { guarded, onNetwork, TOKEN } from './browser-servers.js';

testRule(originNotValidated, {
  fires: {
    'on loopback': [guarded(), { severity: 'warn', evidence: /HTTP 200/ }],
    'a 2026-07-28 server': [overHttp({ eras: ['modern'] }), { severity: 'warn' }],
    'replies in event streams': [overHttp({ sse: 'replies' }), { severity: 'warn' }],
    'a legacy SSE server': [overSse(), { severity: 'warn' }],
    'on a private network': [onNetwork('private', guarded()), { severity: 'warn' }],
    'given a token that it does not need': [guarded({}, TOKEN), { severity: 'warn' }],
    public: [onNetwork('public', guarded()), { severity: 'info' }],
    'behind a login': [guarded({ login: true }, TOKEN), { severity: 'info', message: /login/ }],
  },
  quiet: {
    refused: guarded({ refusal: 403 }),
    'refused by a legacy SSE server': guarded({ refusal: 403, sse: 'legacy' }),
    'refused after the login': guarded({ refusal: 403, login: true }, TOKEN),
    'refused inside a 200': guarded({ refusal: 200 }),
    'refused, though the user names an allowed origin': guarded(
      { refusal: 403 },
      { header: ['Origin: https://app.example'] },
    ),
    'not logged in': guarded({ login: true }),
  },
});
