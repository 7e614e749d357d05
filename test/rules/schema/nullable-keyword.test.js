import { nullableKeyword } from '../../../src/rules/schema/nullable-keyword.js';
import { testRule } from '../../support/rule-tester.js';
import { at, input, output, withX } from './schemas.js';

const nullable = { type: 'number', nullable: true };

testRule(nullableKeyword, {
  fires: {
    'in an output': [output(withX(nullable)), { severity: 'warn', subject: at('/outputSchema/properties/x/nullable') }],
    'in an input': [input(withX(nullable)), { severity: 'info' }],
    'beside a $ref': [
      output(withX({ $ref: '#/$defs/a', nullable: true }, { $defs: { a: { type: 'object' } } })),
      { severity: 'warn' },
    ],
  },
  quiet: {
    'null is in the type': output(withX({ type: ['number', 'null'], nullable: true })),
    'another branch allows null': output(withX({ anyOf: [nullable, { type: 'null' }] })),
    'no type': output(withX({ nullable: true })),
    'set to false': output(withX({ type: 'number', nullable: false })),
    'an unused definition': output({ $defs: { nullable } }),
  },
});
