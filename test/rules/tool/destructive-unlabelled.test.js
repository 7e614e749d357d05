import { destructiveUnlabelled } from '../../../src/rules/tool/destructive-unlabelled.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';
import { wordedCases } from './worded.js';

const ADDITIVE = { readOnlyHint: false, destructiveHint: false };

testRule(destructiveUnlabelled, {
  fires: {
    ...wordedCases(
      ADDITIVE,
      `delete_note: Deletes a note.
       put_profile: Replaces the entire profile.
       set_labels: Sets labels. This replaces all existing labels.
       store_blob: Overwrites the blob at a key.
       import_rows: Imports rows. Rows with the same key will be overwritten.
       cancel_subscription: Ends a subscription.`,
      { severity: 'warn', message: /despite destructiveHint: false/ },
    ),
    ...wordedCases(undefined, 'drop_table: Drops a table.', { message: /no label/, evidence: 'its name says "drop"' }),
    ...wordedCases({ title: 'Delete' }, 'delete_note: Deletes a note.', { message: /no label/ }),
    'a revision without annotations': [
      listing([tool({ name: 'delete_note', annotations: undefined })], { revision: '2024-11-05' }),
      { fix: /2024-11-05/ },
    ],
  },
  quiet: {
    ...wordedCases(
      ADDITIVE,
      `update_note: Updates the title of a note.
       publish_version: Publishes a version. This cannot be undone.
       create_note: Creates a note. It never overwrites an existing one.
       add_member: Adds a member. Use remove_member to remove one.
       restore_note: Restores a deleted note.
       fill_template: Replaces each placeholder with its value.
       clear_filters: Clears the filters.
       drop_item: Drops an item onto the canvas.`,
    ),
    ...wordedCases({ destructiveHint: true }, 'delete_note: Deletes a note.'),
    ...wordedCases({ readOnlyHint: false }, 'delete_note: Destructive by default.'),
    ...wordedCases({ readOnlyHint: true, destructiveHint: false }, 'delete_note: Left to the read-only rule.'),
    ...wordedCases({ destructive_hint: true }, 'delete_note: A misspelt hint.'),
    ...wordedCases({ destructiveHint: 'false' }, 'delete_note: A hint of the wrong type.'),
  },
});
