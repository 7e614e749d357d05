import { largeResult } from '../../../src/rules/call/large-result.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const words = (count) => callingTool({ content: [{ type: 'text', text: ' note'.repeat(count) }] });

testRule(largeResult, {
  fires: {
    '30,000 words': [words(30_000), { evidence: '30,000 tokens' }],
  },
  quiet: {
    '20,000 words': words(20_000),
  },
});
