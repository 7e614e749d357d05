import { slow } from '../../../src/rules/call/slow.js';
import { listing } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const taking = (...times) => ({
  ...listing([]),
  calls: times.map((ms) => ({ tool: `get_${ms}`, arguments: {}, origin: 'guessed', ms, outcome: { kind: 'result' } })),
});

testRule(slow, {
  fires: {
    'one slow tool': [taking(6000, 10, 10), { severity: 'info', evidence: '6 s' }],
    'a slow median': [taking(6000, 7000, 10), { severity: 'warn' }, { severity: 'info' }, { severity: 'info' }],
  },
  quiet: {
    'quick calls': taking(10, 4000),
  },
});
