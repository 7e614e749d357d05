import { invalidJsonBody } from '../../../src/rules/collection/invalid-json-body.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

const posting = (raw, language = 'json') =>
  linted(request({ method: 'POST', body: { mode: 'raw', raw, options: { raw: { language } } } }));

testRule(invalidJsonBody, {
  fires: {
    'a missing brace': [posting('{"a": 1'), { message: /doesn't parse/ }],
  },
  quiet: {
    'comments and unquoted variables': posting('{"a": {{n}} /* why */}'),
    'an empty body': posting(''),
    text: posting('{"a": 1', 'text'),
  },
});
