import { acceptRefused } from '../../../src/rules/http/accept-refused.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(acceptRefused, {
  fires: {
    406: [answering(406), { message: /406/ }],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
