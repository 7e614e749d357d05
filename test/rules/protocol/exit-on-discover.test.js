import { exitOnDiscover } from '../../../src/rules/protocol/exit-on-discover.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(exitOnDiscover, {
  fires: {
    'an exit': [overStdio({ on: { 'server/discover': () => process.exit(0) } }), { message: /exit code 0/ }],
  },
  quiet: {
    'a good server': overStdio(),
    'a server that never starts': overStdio({ start: () => process.exit(1) }),
  },
});
