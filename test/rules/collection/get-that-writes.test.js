import { getThatWrites } from '../../../src/rules/collection/get-that-writes.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(getThatWrites, {
  fires: {
    'a delete': [linted(request({ name: 'Delete user' })), { message: /reads as a write/ }],
  },
  quiet: {
    'a read': linted(request()),
    relabelled: linted(request({ name: 'Delete user' }), {
      overrides: { delete_user: { annotations: { readOnlyHint: true } } },
    }),
  },
});
