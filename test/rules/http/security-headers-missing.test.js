import { securityHeadersMissing } from '../../../src/rules/http/security-headers-missing.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { onNetwork } from './browser-servers.js';

const ALL = {
  'Strict-Transport-Security': 'max-age=600',
  'X-Content-Type-Options': 'nosniff',
  'Content-Security-Policy': "frame-ancestors 'none'",
};
const sending = (headers) =>
  overTls(chainOf(), { script: { http: (_, response) => void response.setHeaders(new Headers(headers)) } });

testRule(securityHeadersMissing, {
  fires: {
    'all, in one finding': [
      sending({}),
      { severity: 'info', message: /Strict-Transport-Security, .*Content-Security-Policy$/ },
    ],
    'HSTS turned off': [
      sending({ ...ALL, 'Strict-Transport-Security': 'max-age=0' }),
      { message: 'Replies lack Strict-Transport-Security' },
    ],
    'no HSTS asked of plain HTTP': [onNetwork('private', overHttp()), { message: /^Replies lack X-Content/ }],
  },
  quiet: {
    'all there, with frame-ancestors for X-Frame-Options': sending(ALL),
    'plain loopback': overHttp(),
  },
});
