import { getThatWrites } from '../../../src/rules/collection/get-that-writes.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(getThatWrites, {
  fires: {
    'a deed that the path repeats': [
      linted(request({ name: 'Refund payment', url: 'https://api.test/payments/7/refund' })),
      { message: /write/ },
    ],
    'a start': [linted(request({ name: 'Start server', url: 'https://api.test/start' })), { message: /write/ }],
    'an overridden method': [
      linted(request({ header: [{ key: 'X-HTTP-Method-Override', value: 'DELETE' }] })),
      { message: /write/ },
    ],
    'a delete': [linted(request({ name: 'Delete user' })), { message: /reads as a write/ }],
  },
  quiet: {
    'a report on a deed': linted(request({ name: 'Refund status', url: 'https://api.test/refund' })),
    'a read': linted(request()),
    relabelled: linted(request({ name: 'Delete user' }), {
      overrides: { delete_user: { annotations: { readOnlyHint: true } } },
    }),
  },
});
