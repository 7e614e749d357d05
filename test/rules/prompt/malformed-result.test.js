import { malformedResult } from '../../../src/rules/prompt/malformed-result.js';
import { gettingPrompt } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const message = (role) => ({ messages: [{ role, content: { type: 'text', text: 'Summarise.' } }] });

testRule(malformedResult, {
  fires: {
    'a system role': [gettingPrompt(message('system')), { subject: { name: 'ask', path: '/messages/0/role' } }],
  },
  quiet: {
    'a good prompt': gettingPrompt(message('user')),
  },
});
