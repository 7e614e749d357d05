import { noDescription } from '../../../src/rules/collection/no-description.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noDescription, {
  fires: {
    blank: [linted(request({ description: ' ' })), { message: 'has no description' }],
  },
  quiet: {
    'given by an override': linted(request({ description: '' }), {
      overrides: { get_user: { description: 'Returns the user.' } },
    }),
  },
});
