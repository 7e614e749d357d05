import { capabilityWithoutHandler } from '../../../src/rules/protocol/capability-without-handler.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const capabilities = { tools: {}, logging: {} };

testRule(capabilityWithoutHandler, {
  fires: {
    logging: [
      overHttp({ capabilities }),
      { severity: 'warn', message: /declares logging, but logging\/setLevel got JSON-RPC error -32601/ },
    ],
  },
  quiet: {
    'a handler': overHttp({ capabilities, on: { 'logging/setLevel': () => ({}) } }),
    'the modern era, which has no such method': overHttp({ capabilities, eras: ['modern'] }),
  },
});
