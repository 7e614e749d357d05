import { notFullyChecked } from '../../../src/rules/schema/not-fully-checked.js';
import { testRule } from '../../support/rule-tester.js';
import { at, DRAFT_07, input, withX } from './schemas.js';

const tooMany = () => input({ anyOf: Array.from({ length: 50_000 }, () => ({})) });

testRule(notFullyChecked, {
  fires: {
    'a remote $ref': [
      input(withX({ $ref: 'https://example.com/a.json' })),
      { severity: 'warn', message: /another document/ },
    ],
    'an unknown dialect': [
      input(withX({}, { $schema: 'https://example.com/dialect' })),
      { subject: at('/inputSchema/$schema') },
    ],
    'too many subschemas': [tooMany, { message: /too large/ }],
  },
  quiet: {
    'draft-07': input({ $schema: DRAFT_07 }),
    'a loosely spelled dialect': input({ $schema: 'https://json-schema.org/draft-07/schema' }),
    'a full URI that names the schema itself': input(
      withX({ $ref: 'https://example.com/a' }, { $id: 'https://example.com/a' }),
    ),
  },
});
