import { noDescription } from '../../../src/rules/tool/no-description.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const described = (description) => listing([tool({ description })]);

testRule(noDescription, {
  fires: {
    missing: [described(undefined), { severity: 'warn', subject: { name: 'get_note' }, message: 'has no description' }],
    null: [described(null), {}],
    empty: [described(''), {}],
    blank: [described(' \n\u200b'), {}],
  },
  quiet: {
    'a short one': described('Notes'),
    'one of the wrong type, which is malformed': described({ en: 'Returns a note.' }),
  },
});
