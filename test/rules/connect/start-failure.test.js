import { symlinkSync } from 'node:fs';
import { startFailure } from '../../../src/rules/connect/start-failure.js';
import { evidenceOf, overStdio, scriptedCommand } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';
import { scratchFolder } from '../../support/scratch.js';

testRule(startFailure, {
  fires: {
    'an exception': [
      overStdio({
        start: () => {
          throw new Error('API_URL is not set');
        },
      }),
      { message: /exit code 1/, evidence: /API_URL is not set/, seenIn: 'stderr' },
    ],
    'a silent exit': [
      overStdio({ start: () => process.exit(0) }),
      { message: /exit code 0\)$/, fix: /keeps reading stdin/ },
    ],
    'an entry guard behind a symlink': [
      () => {
        const folder = scratchFolder({
          'real.cjs': `if (process.argv[1] === __filename) { process.argv[2] = '{}'; import(${JSON.stringify(scriptedCommand()[1])}); }`,
        });
        symlinkSync('real.cjs', `${folder}/link.cjs`);
        return evidenceOf([process.execPath, 'link.cjs'], { cwd: folder });
      },
      { message: /symlink link.cjs, but works as .*real.cjs/ },
    ],
    'a relative path': [
      () =>
        evidenceOf(scriptedCommand({ start: () => process.getBuiltinModule('fs').mkdirSync('logs') }), {
          cwd: scratchFolder({ logs: '' }),
        }),
      { message: /works when started in an empty, writable folder/, evidence: /EEXIST/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'an exit on server/discover alone': overStdio({ on: { 'server/discover': () => process.exit(0) } }),
  },
});
