import { byteOrderMark } from '../../../src/rules/wire/byte-order-mark.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(byteOrderMark, {
  fires: {
    'at the start of stdout': [overStdio({ start: (io) => io.out('\ufeff') }), { message: /byte order mark/ }],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
