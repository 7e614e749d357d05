import { scriptSetVariable } from '../../../src/rules/collection/script-set-variable.js';
import { linted, pairs, request, script } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

const items = [
  request({ name: 'Log in', event: script('test', 'postman.setEnvironmentVariable("token", 1)') }),
  request({ header: pairs({ Authorization: 'Bearer {{token}}' }) }),
];

testRule(scriptSetVariable, {
  fires: {
    'a token from a login': [
      linted(items),
      { subject: { name: 'get_user' }, message: 'needs {{token}}, set only by the script of "Log in"' },
    ],
  },
  quiet: {
    'a variable with a value': linted(items, { variables: { token: 'abc' } }),
  },
});
