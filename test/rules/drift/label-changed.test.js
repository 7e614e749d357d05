import { labelChanged } from '../../../src/rules/drift/label-changed.js';
import { testRule } from '../../support/rule-tester.js';
import { editing } from '../../support/snapshots.js';

testRule(labelChanged, {
  fires: {
    'no longer read-only': [
      editing({}, { annotations: { readOnlyHint: false } }),
      { diff: ['- annotations/readOnlyHint: true', '+ annotations/readOnlyHint: false'] },
    ],
  },
  quiet: {
    'a new title': editing({}, { annotations: { readOnlyHint: true, title: 'Note' } }),
  },
});
