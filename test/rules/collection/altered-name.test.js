import { alteredName } from '../../../src/rules/collection/altered-name.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(alteredName, {
  fires: {
    'a long name': [linted(request({ name: 'Get user '.repeat(12) })), { message: /cut/ }],
    'the same name twice': [
      linted([request(), request({ url: 'https://api.test/me' })]),
      { message: /shares/ },
      { message: /shares/ },
    ],
  },
  quiet: {
    'different names': linted([request(), request({ name: 'Get team' })]),
  },
});
