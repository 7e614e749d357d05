import { newAction } from '../../../src/rules/drift/new-action.js';
import { testRule } from '../../support/rule-tester.js';
import { editing } from '../../support/snapshots.js';

testRule(newAction, {
  fires: {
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
