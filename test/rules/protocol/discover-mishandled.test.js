import { discoverMishandled } from '../../../src/rules/protocol/discover-mishandled.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const refusing = (status, body) =>
  overHttp({ http: ({ method }, response) => method === 'server/discover' && response.writeHead(status).end(body) });

testRule(discoverMishandled, {
  fires: {
    silence: [
      overHttp({ on: { 'server/discover': () => {} } }, { startupTimeout: 2 }),
      { severity: 'warn', message: /no answer/ },
    ],
    'status 500': [refusing(500, ''), { severity: 'warn' }],
    'a missing session': [refusing(400, 'No valid session ID'), { severity: 'info' }],
  },
  quiet: {
    'a good server': overStdio(),
    'a plain 400': refusing(400, ''),
  },
});
