import { slowList } from '../../../src/rules/protocol/slow-list.js';
import { listing } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const taking = (ms) => {
  const evidence = listing([]);
  evidence.listings[0].lists.tools.ms = ms;
  return evidence;
};

testRule(slowList, {
  fires: {
    '6 s': [taking(6000), { evidence: '6 s' }],
  },
  quiet: {
    '4 s': taking(4000),
  },
});
