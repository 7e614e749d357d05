import { rejectionWithoutIsError } from '../../../src/rules/call/rejection-without-is-error.js';
import { answeringBadInput } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });

testRule(rejectionWithoutIsError, {
  fires: {
    'a complaint': [answeringBadInput(text('id is required')), { message: /without isError/ }],
  },
  quiet: {
    'with isError': answeringBadInput(text('id is required', { isError: true })),
  },
});
