import { invalidName } from '../../../src/rules/tool/invalid-name.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const named = (name) => listing([tool({ name })]);

testRule(invalidName, {
  fires: {
    empty: [named(''), { severity: 'error', subject: { name: 'tool #1' }, message: 'has an empty name' }],
    'a method and a path': [named('GET /notes/all'), { severity: 'warn', evidence: '" ", "/"' }],
    'an invisible character': [named('get\u200bnote'), { evidence: 'U+200B' }],
    'too long': [named('a'.repeat(129)), { severity: 'warn', evidence: '129 characters' }],
  },
  quiet: {
    'every allowed kind of character': named('Notes.get_note-v2'),
    'the longest allowed': named('a'.repeat(128)),
    'no string, which is malformed': named(7),
  },
});
