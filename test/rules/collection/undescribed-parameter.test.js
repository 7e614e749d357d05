import { undescribedParameter } from '../../../src/rules/collection/undescribed-parameter.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(undescribedParameter, {
  fires: {
    'path and query': [linted(request({ url: 'https://api.test/user/:id?full=1' })), { evidence: 'id, full' }],
  },
  quiet: {
    described: linted(
      request({ url: { host: ['api', 'test'], query: [{ key: 'full', value: '1', description: 'All fields.' }] } }),
    ),
  },
});
