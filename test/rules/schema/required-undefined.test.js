import { requiredUndefined } from '../../../src/rules/schema/required-undefined.js';
import { testRule } from '../../support/rule-tester.js';
import { at, input, withX } from './schemas.js';

const needsX = { required: ['x'] };

testRule(requiredUndefined, {
  fires: {
    'at the root': [
      input(withX({}, { required: ['x', 'y'] })),
      { severity: 'warn', subject: at('/inputSchema/required'), evidence: /names "y"$/ },
    ],
    'in array items, though the outer object has the name': [
      input(withX({ type: 'array', items: needsX })),
      { subject: at('/inputSchema/properties/x/items/required') },
    ],
    'an inherited name': [input({ properties: {}, required: ['toString'] }), { evidence: /toString/ }],
    'a pattern that does not cover it': [input({ patternProperties: { '^y': {} }, ...needsX }), { evidence: /"x"/ }],
    'in a recursive schema': [input({ properties: { next: { $ref: '#' } }, ...needsX }), { evidence: /"x"/ }],
  },
  quiet: {
    defined: input(withX({}, needsX)),
    'in branches of the object': input(
      withX({}, { anyOf: [needsX], oneOf: [{ allOf: [needsX] }], if: {}, else: needsX }),
    ),
    'as a test': input({ not: needsX, if: needsX }),
    'by a sibling': input({ allOf: [withX({}), needsX] }),
    'by a target': input({ $ref: '#/$defs/a', $defs: { a: withX({}) }, ...needsX }),
    'by a referrer': input(withX({}, { allOf: [{ $ref: '#/$defs/a' }], $defs: { a: needsX } })),
    'by the same property elsewhere': input({ properties: { a: withX({}) }, allOf: [{ properties: { a: needsX } }] }),
    'by a pattern': input({ patternProperties: { '^x': {} }, ...needsX }),
    'by additionalProperties': input({ additionalProperties: { type: 'string' }, ...needsX }),
    'perhaps by another document': input({ $ref: 'https://example.com/a.json', ...needsX }),
  },
});
