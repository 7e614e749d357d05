import { resultTypeMissing } from '../../../src/rules/protocol/result-type-missing.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const without = (request, io) => ({ ...io.usual(request), resultType: undefined });

testRule(resultTypeMissing, {
  fires: {
    'on the list and on calls': [
      overHttp({ eras: ['modern'], on: { 'tools/list': without, 'tools/call': without } }),
      { evidence: 'tools/list, tools/call' },
    ],
  },
  quiet: {
    'a modern server': overHttp({ eras: ['modern'] }),
    'a legacy server': overHttp(),
  },
});
