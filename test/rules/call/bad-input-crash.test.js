import { badInputCrash } from '../../../src/rules/call/bad-input-crash.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(badInputCrash, {
  fires: {
    'a missing input': [
      overStdio({
        trustsInput: true,
        on: {
          'tools/call': (request, io) =>
            request.params.name === 'get_note'
              ? request.params.arguments.id.length && io.usual(request)
              : io.usual(request),
        },
      }),
      { message: /id left out/, evidence: /TypeError/, arguments: {} },
    ],
  },
  quiet: {
    'a crash that an earlier call left behind': overStdio({
      trustsInput: true,
      on: {
        'tools/call': (request, io) => {
          if (request.params.arguments.id === undefined && globalThis.doomed) process.exit(1);
          globalThis.doomed = typeof request.params.arguments.id === 'string';
          return io.usual(request);
        },
      },
    }),

    'a server that validates': overHttp(),
    'a tool that crashes on good input too': overStdio({ on: { 'tools/call': () => process.exit(1) } }),
  },
});
