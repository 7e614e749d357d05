import { secondClientRefused } from '../../../src/rules/http/second-client-refused.js';
import { overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const allowing =
  (most, status = 500) =>
  () => {
    let clients = 0;
    return overHttp({
      http: ({ method }, response) =>
        method === 'initialize' &&
        ++clients > most &&
        response.writeHead(status).end('Already connected to a transport'),
    })();
  };

testRule(secondClientRefused, {
  fires: {
    'one initialize only': [allowing(1), { message: /HTTP 500 while the first was connected/ }],
    'an outage': [allowing(1, 503), { severity: 'warn' }],
    'a client before us': [allowing(0), { message: /earlier client/ }],
  },
  quiet: {
    'a good server': overHttp(),
    'the legacy transport': overSse(),
  },
});
