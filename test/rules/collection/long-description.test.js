import { longDescription } from '../../../src/rules/collection/long-description.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(longDescription, {
  fires: {
    '1,501 characters': [linted(request({ description: 'a'.repeat(1501) })), { severity: 'info' }],
  },
  quiet: {
    '1,500 characters': linted(request({ description: 'a'.repeat(1500) })),
  },
});
