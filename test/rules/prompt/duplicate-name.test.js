import { duplicateName } from '../../../src/rules/prompt/duplicate-name.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withPrompts = (...prompts) => listing([], { lists: { prompts } });

testRule(duplicateName, {
  fires: {
    'one name twice': [
      withPrompts({ name: 'review' }, { name: 'review' }),
      { severity: 'warn', subject: { kind: 'prompt', name: 'review' } },
    ],
  },
  quiet: {
    'different names': withPrompts({ name: 'review' }, { name: 'greet' }),
    'a tool of the same name': listing([tool()], { lists: { prompts: [{ name: 'get_note' }] } }),
  },
});
