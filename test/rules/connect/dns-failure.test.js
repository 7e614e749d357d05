import { dnsFailure } from '../../../src/rules/connect/dns-failure.js';
import { unreached } from '../../support/evidence.js';
import { closedPort, evidenceOf } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(dnsFailure, {
  fires: {
    'no such name': [
      unreached({ kind: 'network', code: 'ENOTFOUND', message: 'getaddrinfo ENOTFOUND mcp.example.com' }),
      { evidence: /ENOTFOUND/ },
    ],
    'a silent resolver': [
      unreached({ kind: 'network', code: 'DNS_TIMEOUT', message: 'no answer' }),
      { evidence: 'no answer' },
    ],
  },
  quiet: {
    'a closed port': async () => evidenceOf(await closedPort()),
  },
});
