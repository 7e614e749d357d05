import { unknownVersion } from '../../../src/rules/protocol/unknown-version.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const answering = (protocolVersion) =>
  overHttp({ on: { initialize: (request, io) => ({ ...io.usual(request), protocolVersion }) } });

testRule(unknownVersion, {
  fires: {
    '1.0': [answering('1.0'), { message: /"1.0"/ }],
    'the revision that has no initialize': [answering('2026-07-28'), { message: /2026-07-28/ }],
  },
  quiet: {
    ...Object.fromEntries(
      ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'].map((version) => [version, answering(version)]),
    ),
  },
});
