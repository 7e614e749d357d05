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
    'a server that validates': overHttp(),
    'a tool that crashes on good input too': overStdio({ on: { 'tools/call': () => process.exit(1) } }),
  },
});
