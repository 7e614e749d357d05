import { originRefusalNot403 } from '../../../src/rules/http/origin-refusal-not-403.js';
import { testRule } from '../../support/rule-tester.js';
import { guarded } from './browser-servers.js';

testRule(originRefusalNot403, {
  fires: {
    400: [guarded({ refusal: 400 }), { severity: 'info', message: /HTTP 400/ }],
    'a middleware that throws': [guarded({ refusal: 500 }), { message: /HTTP 500/ }],
  },
  quiet: {
    403: guarded({ refusal: 403 }),
    served: guarded(),
    'a server that refuses every second client': guarded({ singleUse: true }),
    'a missing token': guarded({ login: true }),
  },
});
