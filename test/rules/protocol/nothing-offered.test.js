import { nothingOffered } from '../../../src/rules/protocol/nothing-offered.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(nothingOffered, {
  fires: {
    'no capabilities': [overHttp({ capabilities: {} }), { severity: 'warn' }],
    'an empty list': [overHttp({ tools: [] }), { severity: 'warn' }],
  },
  quiet: {
    'a good server': overHttp(),
    'a list that failed': overHttp({ capabilities: { prompts: {} } }),
  },
});
