import { slowStart } from '../../../src/rules/connect/slow-start.js';
import { listing } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

testRule(slowStart, {
  fires: {
    'over 10 s': [listing([], { readyMs: 12_000 }), { evidence: /12 s/ }],
  },
  quiet: {
    '6 s': listing([], { readyMs: 6000 }),
    'a manifest': listing([]),
  },
});
