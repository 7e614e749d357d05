import { plainHttp } from '../../../src/rules/tls/plain-http.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { closedPort, evidenceOf, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { guarded, onNetwork } from '../http/browser-servers.js';

testRule(plainHttp, {
  fires: {
    'on loopback': [overHttp(), { severity: 'info' }],
    'on a private network': [onNetwork('private', overHttp()), { severity: 'warn' }],
    'on a public address': [onNetwork('public', overHttp()), { severity: 'error' }],
    'asking for a token on a public address': [onNetwork('public', guarded({ login: true })), { severity: 'error' }],
  },
  quiet: {
    'over HTTPS': onNetwork('public', overTls(chainOf())),
    'nothing there': onNetwork('public', async () => evidenceOf(await closedPort())),
    'a port that only says to use HTTPS': onNetwork(
      'public',
      overHttp({ http: (_, response) => response.writeHead(426).end('Use HTTPS') }),
    ),
  },
});
