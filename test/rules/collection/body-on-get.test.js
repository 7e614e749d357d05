import { bodyOnGet } from '../../../src/rules/collection/body-on-get.js';
import { linted, pairs, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(bodyOnGet, {
  fires: {
    'a form': [linted(request({ body: { mode: 'urlencoded', urlencoded: pairs({ a: '1' }) } })), { message: /GET/ }],
  },
  quiet: {
    'an empty form': linted(request({ body: { mode: 'formdata', formdata: [] } })),
    'a POST': linted(request({ method: 'POST', body: { mode: 'raw', raw: 'a' } })),
  },
});
