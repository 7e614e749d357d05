import { badInputHang } from '../../../src/rules/call/bad-input-hang.js';
import { answeringBadInput, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(badInputHang, {
  fires: {
    'once, and then no more': [
      answeringBadInput(undefined, { timeout: 1 }),
      { message: 'gave no answer to bad input (id left out)' },
    ],
  },
  quiet: {
    'a server that validates': overHttp(),
  },
});
