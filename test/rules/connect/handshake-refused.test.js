import { handshakeRefused } from '../../../src/rules/connect/handshake-refused.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(handshakeRefused, {
  fires: {
    'an error to both': [overStdio({ eras: [] }), { message: /error -32601/ }],
  },
  quiet: {
    'a good server': overStdio(),
    'a modern server': overStdio({ eras: ['modern'] }),
  },
});
