import { commandNotFound } from '../../../src/rules/connect/command-not-found.js';
import { evidenceOf } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { scratchFolder } from '../../support/scratch.js';

testRule(commandNotFound, {
  fires: {
    'a missing program': [() => evidenceOf(['mcproof-no-such-program']), { message: 'The command was not found' }],
    'a folder': [() => evidenceOf([scratchFolder()]), { message: /could not be run \(EACCES\)/ }],
  },
  quiet: {
    'a program that exits': () => evidenceOf([process.execPath, '-e', 'process.exit(1)']),
  },
});
