import { tooLarge } from '../../../src/rules/collection/too-large.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

const many = (length, description) =>
  linted(Array.from({ length }, (_, index) => request({ name: `Get ${index}`, description })));

testRule(tooLarge, {
  fires: {
    '101 tools': [many(101, 'A.'), { message: /100 tools/ }],
    'long descriptions': [many(60, 'Returns one user by id. '.repeat(35)), { message: /tokens/ }],
  },
  quiet: {
    '100 tools': many(100, 'A.'),
  },
});
