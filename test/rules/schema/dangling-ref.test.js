import { danglingRef } from '../../../src/rules/schema/dangling-ref.js';
import { testRule } from '../../support/rule-tester.js';
import { at, DRAFT_07, input, output, withX } from './schemas.js';

testRule(danglingRef, {
  fires: {
    'a missing definition': [
      input(withX({ $ref: '#/$defs/Filter' }, { $defs: {} })),
      { severity: 'error', subject: at('/inputSchema/properties/x/$ref'), evidence: /Filter/ },
    ],
    'a missing anchor': [output(withX({ $ref: '#filter' })), { severity: 'error' }],
    'an inherited key': [input(withX({ $ref: '#/constructor' })), { severity: 'error' }],
    'a target that is no schema': [input(withX({ $ref: '#/type' })), { severity: 'error' }],
    'an unused definition': [input({ $defs: { a: { $ref: '#/$defs/b' } } }), { severity: 'warn' }],
    'the worst of two places': [
      input({ $defs: { a: { $ref: '#/b' } }, ...withX({ $ref: '#/c' }) }),
      { severity: 'error', subject: at('/inputSchema/properties/x/$ref') },
    ],
  },
  quiet: {
    recursion: input(withX({ $ref: '#' })),
    escapes: input(withX({ $ref: '#/$defs/a~1b~0c%20d' }, { $defs: { 'a/b~c d': {} } })),
    'an anchor': input(withX({ $ref: '#a' }, { $defs: { a: { $anchor: 'a' } } })),
    'a draft-07 anchor': input(withX({ $ref: '#a' }, { $schema: DRAFT_07, definitions: { a: { $id: '#a' } } })),
    'an embedded resource': input(withX({ $ref: 'a#/$defs/b' }, { $defs: { a: { $id: 'a', $defs: { b: {} } } } })),
    'a property called $ref': input({ properties: { $ref: { type: 'string' } } }),
    'a default that holds a $ref': input(withX({ default: { $ref: '#/nowhere' } })),
    'another document': input(withX({ $ref: 'https://example.com/a.json' })),
  },
});
