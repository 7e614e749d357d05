import { cacheHintsMissing } from '../../../src/rules/protocol/cache-hints-missing.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(cacheHintsMissing, {
  fires: {
    'on the list': [
      overHttp({
        eras: ['modern'],
        on: { 'tools/list': () => ({ tools: [], ttlMs: undefined, cacheScope: undefined }) },
      }),
      { message: /(?=.*ttlMs)(?=.*cacheScope)/, evidence: 'tools/list' },
    ],
  },
  quiet: {
    'a modern server': overHttp({ eras: ['modern'] }),
    'a legacy server': overHttp(),
  },
});
