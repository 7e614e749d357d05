import { badCursorMishandled } from '../../../src/rules/protocol/bad-cursor-mishandled.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(badCursorMishandled, {
  fires: {
    ignored: [overHttp(), { severity: 'info' }],
    'a crash': [
      overStdio({
        on: { 'tools/list': (request, io) => (request.params?.cursor ? process.exit(1) : io.usual(request)) },
      }),
      { severity: 'error' },
    ],
  },
  quiet: {
    'an error': overHttp({
      on: {
        'tools/list': (request, io) =>
          request.params?.cursor ? { error: { code: -32602, message: 'Bad cursor' } } : io.usual(request),
      },
    }),
  },
});
