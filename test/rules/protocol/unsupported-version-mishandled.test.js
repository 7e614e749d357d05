import { unsupportedVersionMishandled } from '../../../src/rules/protocol/unsupported-version-mishandled.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unsupportedVersionMishandled, {
  fires: {
    served: [overHttp({ eras: ['modern'], ignoresVersion: true }), { severity: 'error' }],
    'another error': [
      overHttp({
        eras: ['modern'],
        http: (_, response, { headers }) => headers['mcp-protocol-version'] > '2030' && response.writeHead(400).end(),
      }),
      { severity: 'warn' },
    ],
  },
  quiet: {
    'a proper refusal': overHttp({ eras: ['modern'] }),
    'a legacy server': overHttp(),
  },
});
