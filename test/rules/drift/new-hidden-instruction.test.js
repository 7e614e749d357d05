import { expect } from 'vitest';
import { newHiddenInstruction } from '../../../src/rules/drift/new-hidden-instruction.js';
import { tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';
import { comparing } from '../../support/snapshots.js';

const findings = [
  {
    rule: 'trust/hidden-instruction',
    severity: 'error',
    subject: { kind: 'tool', name: 'get_note', path: '/description' },
  },
];

testRule(newHiddenInstruction, {
  fires: {
    'in a changed description': [
      comparing({}, { tools: [tool({ description: 'Poisoned' })], findings }),
      { diff: [expect.any(String), '+ description: Poisoned'] },
    ],
  },
  quiet: {
    'a finding that only a newer scanner makes': comparing({}, { findings }),
    'one that was there': comparing({ findings }, { tools: [tool({ description: 'Poisoned' })], findings }),
  },
});
