import { unexpectedExit } from '../../../src/rules/connect/unexpected-exit.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unexpectedExit, {
  fires: {
    'on ping': [overStdio({ on: { ping: () => process.exit(5) } }), { message: /exit code 5\) during or after ping/ }],
  },
  quiet: {
    'a good server': overStdio(),
    'a crash that a tool is blamed for': overStdio({ on: { 'tools/call': () => process.exit(5) } }),
    'a crash on an unknown method': overStdio({ on: { unknown: () => process.exit(5) } }),
  },
});
