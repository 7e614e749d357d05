import { scoreDropped } from '../../../src/rules/drift/score-dropped.js';
import { testRule } from '../../support/rule-tester.js';
import { comparing } from '../../support/snapshots.js';

testRule(scoreDropped, {
  fires: {
    'a worse check': [
      comparing(
        { checks: { connects: 'pass', described: 'pass' } },
        { checks: { connects: 'pass', described: 'warn' } },
      ),
      { message: /from 100 to 75/ },
    ],
  },
  quiet: {
    'a check that only one run has': comparing(
      { checks: { connects: 'pass' } },
      { checks: { connects: 'pass', 'good-inputs': 'fail' } },
    ),
  },
});
