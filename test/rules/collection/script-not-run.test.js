import { scriptNotRun } from '../../../src/rules/collection/script-not-run.js';
import { linted, request, script } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(scriptNotRun, {
  fires: {
    'a pre-request script': [
      linted(request({ event: script('prerequest', 'sign()') })),
      { message: /only under --scripts/ },
    ],
    'a package': [
      linted(request({ event: script('prerequest', 'pm.require("@a/b")') }), { scripts: true }),
      { message: /pm\.require/ },
    ],
  },
  quiet: {
    'under --scripts': linted(request({ event: script('prerequest', 'sign()') }), { scripts: true }),
    'only comments': linted(request({ event: script('prerequest', '// nothing') })),
    'a test script': linted(request({ event: script('test', 'pm.test()') })),
  },
});
