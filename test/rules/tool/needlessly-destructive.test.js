import { needlesslyDestructive } from '../../../src/rules/tool/needlessly-destructive.js';
import { testRule } from '../../support/rule-tester.js';
import { wordedCases } from './worded.js';

const DESTRUCTIVE = { destructiveHint: true };

testRule(needlesslyDestructive, {
  fires: wordedCases(
    DESTRUCTIVE,
    `list_notes: Lists the notes.
     get_note: Returns a note.
     post_search: Search the catalogue.`,
    { severity: 'info' },
  ),
  quiet: {
    ...wordedCases(
      DESTRUCTIVE,
      `query(sql): Query your data.
       query_orders: Query the database.
       get_next_job: Takes a job off the queue.
       get_mail: Fetches mail and deletes it.
       get_logs(clear): Gets the logs.
       get_note:
       hover: Hovers over an element.`,
    ),
    ...wordedCases({ readOnlyHint: true, destructiveHint: true }, 'list_notes: Lists the notes.'),
    ...wordedCases({ readOnlyHint: false }, 'list_notes: Lists the notes.'),
  },
});
