import { advertisedVersionRefused } from '../../../src/rules/protocol/advertised-version-refused.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const advertising = (eras) =>
  overHttp({
    eras,
    on: {
      'server/discover': (request, io) => ({ ...io.usual(request), supportedVersions: ['2026-07-28', '2025-11-25'] }),
    },
  });

testRule(advertisedVersionRefused, {
  fires: {
    'a legacy revision that fails': [advertising(['modern']), { message: /initialize got JSON-RPC error -32601/ }],
  },
  quiet: {
    'one that works': advertising(['modern', 'legacy']),
    'a server that is only modern and says so': overHttp({ eras: ['modern'] }),
  },
});
