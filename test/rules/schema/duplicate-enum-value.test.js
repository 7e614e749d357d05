import { duplicateEnumValue } from '../../../src/rules/schema/duplicate-enum-value.js';
import { testRule } from '../../support/rule-tester.js';
import { at, input, withX } from './schemas.js';

testRule(duplicateEnumValue, {
  fires: {
    'a string': [
      input(withX({ enum: ['GET', 'PUT', 'GET'] })),
      { severity: 'warn', subject: at('/inputSchema/properties/x/enum'), evidence: /repeats "GET"/ },
    ],
    'an object with its keys reordered': [
      input(
        withX({
          enum: [
            { a: 1, b: 2 },
            { b: 2, a: 1 },
          ],
        }),
      ),
      { severity: 'warn' },
    ],
  },
  quiet: { 'values that only look alike': input(withX({ enum: [1, '1', true, 'get', 'GET', null, 'null'] })) },
});
