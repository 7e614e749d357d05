import { invalidName } from '../../../src/rules/collection/invalid-name.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

const named = (name) => linted(request(), { overrides: { get_user: { name } } });

testRule(invalidName, {
  fires: {
    'a space': [named('get user'), { message: /refuse/ }],
    '65 characters': [named('a'.repeat(65)), { message: /refuse/ }],
    'a digit first': [named('2fa'), { message: /refuse/ }],
  },
  quiet: {
    '64 characters': named('a'.repeat(64)),
    'a name made from odd text': linted([request({ name: '2 Получить 用户!' }), request({ name: '???' })]),
  },
});
