import { reworded } from '../../../src/rules/drift/reworded.js';
import { testRule } from '../../support/rule-tester.js';
import { comparing, editing } from '../../support/snapshots.js';

const LONG = 'A note has a title. '.repeat(20);

testRule(reworded, {
  fires: {
    'one line of several': [
      editing({ description: 'One.\nTwo.' }, { description: 'One.\nToo.' }),
      { diff: ['- description: Two.', '+ description: Too.'] },
    ],
    'the end of a long line': [
      editing({ description: `${LONG}Old.` }, { description: `${LONG}New.` }),
      { diff: ['- description: Old.', '+ description: New.'] },
    ],
    instructions: [
      comparing({}, { instructions: 'Be brief.' }),
      { message: /instructions/, diff: ['+ instructions: Be brief.'] },
    ],
  },
  quiet: {
    'no change': editing({}, {}),
  },
});
