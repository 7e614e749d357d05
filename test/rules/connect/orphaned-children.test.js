import { orphanedChildren } from '../../../src/rules/connect/orphaned-children.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(orphanedChildren, {
  fires: {
    'a detached child': [
      overStdio({
        start: () =>
          process.getBuiltinModule('child_process').spawn('sleep', ['60'], { detached: true, stdio: 'ignore' }).unref(),
      }),
      { evidence: 'sleep' },
    ],
  },
  quiet: {
    'a child that ends with its pipe': overStdio({
      start: () => {
        const child = process.getBuiltinModule('child_process').spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
        child.unref();
        child.stdin.unref();
      },
    }),
  },
});
