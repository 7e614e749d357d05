import { duplicateKey } from '../../../src/rules/wire/duplicate-key.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(duplicateKey, {
  fires: {
    'in a tool': [
      overStdio({
        write: (text, io) => io.out(`${text.replace('"name":"get_note"', '"name":"a","n\\u0061me":"get_note"')}\n`),
      }),
      { subject: { path: '/result/tools/0/name' } },
    ],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
