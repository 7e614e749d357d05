import { bareHttpError } from '../../../src/rules/call/bare-http-error.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(bareHttpError, {
  fires: {
    422: [
      overHttp({
        http: ({ method, params }, response) =>
          method === 'tools/call' && !params.arguments.id && response.writeHead(422).end('no id'),
      }),
      { message: /HTTP 422/ },
    ],
  },
  quiet: {
    'a server that validates': overHttp(),
  },
});
