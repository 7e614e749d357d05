import { commandOffPath } from '../../../src/rules/connect/command-off-path.js';
import { evidenceOf, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { scratchFolder } from '../../support/scratch.js';

testRule(commandOffPath, {
  fires: {
    'a command in a folder of its own': [
      () => {
        const folder = scratchFolder({ 'notes-server': '#!/bin/sh\n' });
        return evidenceOf(['notes-server'], { env: [`PATH=${folder}`] });
      },
      { message: /use \/.*\/notes-server$/ },
    ],
  },
  quiet: {
    'a full path': overStdio(),
    'a system command': () => evidenceOf(['sh', '-c', 'exit 1']),
  },
});
