import { unflushedOutput } from '../../../src/rules/wire/unflushed-output.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unflushedOutput, {
  fires: {
    'replies held until exit': [
      overStdio({ write: (text, io) => process.on('exit', () => io.out(`${text}\n`)) }, { startupTimeout: 1.5 }),
      { message: /once stdin was closed/ },
    ],
  },
  quiet: {
    'a server that never replies': overStdio({ write: () => {} }, { startupTimeout: 0.5 }),
  },
});
