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

const needingRoots = (flags) =>
  overHttp(
    {
      eras: ['modern'],
      on: {
        'tools/call': (request, io) =>
          request.params.inputResponses
            ? io.usual(request)
            : { resultType: 'input_required', inputRequests: { roots: { method: 'roots/list' } } },
      },
    },
    flags,
  );

testRule(forbiddenRequest, {
  fires: {
    'any request in the modern era': [
      asking('ping', 'tools/call', ['modern']),
      { severity: 'error', subject: { kind: 'tool', name: 'get_note' } },
    ],
    'roots from a client without them': [asking('roots/list', 'tools/list'), { severity: 'warn' }],
    'an input request that the client did not declare': [
      needingRoots(),
      { severity: 'warn', subject: { name: 'get_note' }, message: /roots\/list/ },
    ],
  },
  quiet: {
    'an input request that the client declared': needingRoots({ clientCapabilities: ['roots'] }),
    'a legacy ping': asking('ping', 'tools/list'),
    'a legacy tool that needs the client': asking('roots/list', 'tools/call'),
  },
});
