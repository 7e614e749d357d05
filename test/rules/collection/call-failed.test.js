import { callFailed } from '../../../src/rules/collection/call-failed.js';
import { testRule } from '../../support/rule-tester.js';

const called = (errorText, request) => ({
  calls: [{ tool: 'get', origin: 'given', arguments: {}, outcome: { kind: 'result', errorText }, request }],
});

testRule(callFailed, {
  fires: {
    'an error status': [called('HTTP 401', { status: 401, url: 'u' }), { message: 'fails with HTTP 401' }],
    'nothing sent': [called('No value', { status: null, url: null }), { message: /before anything/ }],
  },
  quiet: {
    'a success': called(null, { status: 200, url: 'u' }),
    'another kind of server': called('No such user'),
  },
});
