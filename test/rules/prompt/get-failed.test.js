import { getFailed } from '../../../src/rules/prompt/get-failed.js';
import { gettingPrompt } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const error = (code, message) => ({ error: { code, message } });
const message = (role) => ({ messages: [{ role, content: { type: 'text', text: 'Summarise.' } }] });

testRule(getFailed, {
  fires: {
    'an error with nothing guessed': [gettingPrompt(error(-32603, 'Oops')), { severity: 'warn', evidence: 'Oops' }],
    'no messages': [gettingPrompt({ messages: [] }), { message: /empty/ }],
  },
  quiet: {
    'a good prompt': gettingPrompt(message('user')),
    'a guess that is turned down': gettingPrompt(error(-32602, 'No such topic'), [{ name: 'topic', required: true }]),
  },
});
