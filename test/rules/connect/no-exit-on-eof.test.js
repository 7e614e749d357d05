import { noExitOnEof } from '../../../src/rules/connect/no-exit-on-eof.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noExitOnEof, {
  fires: {
    'a repeating timer': [
      overStdio({ start: () => void setInterval(() => {}, 1000) }, { timeout: 1 }),
      { message: /still running 1 s/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
