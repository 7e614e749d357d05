import { deprecatedFeature } from '../../../src/rules/protocol/deprecated-feature.js';
import { callingTool, overHttp, overSse } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(deprecatedFeature, {
  fires: {
    'the old transport': [overSse(), { message: /HTTP\+SSE/ }],
    logging: [overHttp({ capabilities: { logging: {} } }), { message: /logging/ }],
    roots: [
      callingTool(
        { resultType: 'input_required', inputRequests: { a: { method: 'roots/list' } } },
        { eras: ['modern'] },
      ),
      { message: /roots/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
