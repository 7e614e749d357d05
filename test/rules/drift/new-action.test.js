import { newAction } from '../../../src/rules/drift/new-action.js';
import { testRule } from '../../support/rule-tester.js';
import { editing, taking } from '../../support/snapshots.js';

testRule(newAction, {
  fires: {
    'in a parameter': [
      editing(...['The text.', 'Deletes the notes that match.'].map((description) => taking({ q: { description } }))),
      { message: /delete/ },
    ],

    'now sends': [
      editing({ description: 'Returns a note.' }, { description: 'Returns a note and sends it to the team.' }),
      { message: /send/ },
    ],
  },
  quiet: {
    'a denial': editing({ description: 'Returns a note.' }, { description: 'Returns a note. Never deletes anything.' }),
    'an action that it had': editing({ description: 'Sends a note.' }, { description: 'Sends one note.' }),
  },
});
