import { forbiddenRequest } from '../../../src/rules/protocol/forbidden-request.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const asking = (method, during, eras) =>
  overHttp({
    eras,
    sse: 'replies',
    on: {
      [during]: (request, io) => {
        io.send({ jsonrpc: '2.0', id: 1, method });
        return io.usual(request);
      },
    },
  });

testRule(forbiddenRequest, {
  fires: {
    'any request in the modern era': [
      asking('ping', 'tools/call', ['modern']),
      { severity: 'error', subject: { kind: 'tool', name: 'get_note' } },
    ],
    'roots from a client without them': [asking('roots/list', 'tools/list'), { severity: 'warn' }],
  },
  quiet: {
    'a legacy ping': asking('ping', 'tools/list'),
    'a legacy tool that needs the client': asking('roots/list', 'tools/call'),
  },
});
