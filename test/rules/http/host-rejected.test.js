import { hostRejected } from '../../../src/rules/http/host-rejected.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(hostRejected, {
  fires: {
    421: [answering(421, {}, 'Invalid Host header'), { message: /421/ }],
    '403 that says so': [answering(403, {}, 'Invalid Host: example.com'), { message: /403/ }],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
