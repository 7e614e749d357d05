import { noAnswer } from '../../../src/rules/connect/no-answer.js';
import { evidenceOf, overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noAnswer, {
  fires: {
    'a process that says nothing': [
      () =>
        evidenceOf([process.execPath, '-e', 'console.error("listening on 3000"); process.stdin.resume()'], {
          startupTimeout: 1.5,
        }),
      { message: /no answer in 1.5 s/, evidence: 'listening on 3000' },
    ],
    'a port that says nothing': [overHttp({ http: () => true }, { startupTimeout: 0.5 }), { message: /no answer/ }],
  },
  quiet: {
    'a start slower than the wait for server/discover': overStdio({
      start: () => new Promise((done) => setTimeout(done, 3200)),
    }),
  },
});
