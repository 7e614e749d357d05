import { undeclaredCapability } from '../../../src/rules/protocol/undeclared-capability.js';
import { tool } from '../../support/evidence.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(undeclaredCapability, {
  fires: {
    'tools with no capability': [
      overHttp({ capabilities: {}, on: { 'tools/list': () => ({ tools: [tool()] }) } }),
      { message: /capabilities/ },
    ],
  },
  quiet: {
    'a good server': overHttp(),
    'no tools and no capability': overHttp({ capabilities: {} }),
  },
});
