import { requestFormRefused } from '../../../src/rules/protocol/request-form-refused.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const refusing = (refuses) =>
  overHttp({
    on: {
      'tools/list': (request, io) =>
        refuses(request) ? { error: { code: -32600, message: 'No' } } : io.usual(request),
    },
  });

testRule(requestFormRefused, {
  fires: {
    _meta: [
      overHttp({
        http: ({ method, params }, response) =>
          method === 'tools/list' && params?._meta && response.writeHead(422).end('bad'),
      }),
      { message: /progress token.*HTTP 422/ },
    ],
    'absent params': [refusing(({ params }) => !params), { message: /without params/ }],
    'string ids': [refusing(({ id }) => typeof id === 'string'), { message: /id "7"/ }, { message: /word as its id/ }],
  },
  quiet: {
    'a good server': overStdio(),
    'a list that always fails': refusing(() => true),
    'one stray failure': () => {
      let count = 0;
      return refusing(() => ++count === 2)();
    },
  },
});
