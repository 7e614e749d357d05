import { contradictoryAnnotations } from '../../../src/rules/tool/contradictory-annotations.js';
import { testRule } from '../../support/rule-tester.js';
import { wordedCases } from './worded.js';

const BOTH = { readOnlyHint: true, destructiveHint: true };

testRule(contradictoryAnnotations, {
  fires: wordedCases(BOTH, 'get_note: Returns a note.', { severity: 'warn' }),
  quiet: {
    ...wordedCases(BOTH, 'delete_note: Left to the read-only rule.'),
    ...wordedCases({ readOnlyHint: true, idempotentHint: false }, 'get_time: Returns the time.'),
    ...wordedCases({ readOnlyHint: false, destructiveHint: true }, 'get_note: Returns a note.'),
  },
});
