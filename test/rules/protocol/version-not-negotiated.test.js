import { versionNotNegotiated } from '../../../src/rules/protocol/version-not-negotiated.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const knowing = (versions) =>
  overHttp({
    http: ({ method, params }, response) =>
      method === 'initialize' &&
      !versions.includes(params.protocolVersion) &&
      response.writeHead(400).end('Unsupported protocol version'),
  });

testRule(versionNotNegotiated, {
  fires: {
    'an echo': [
      overStdio({
        on: {
          initialize: (request, io) => ({ ...io.usual(request), protocolVersion: request.params.protocolVersion }),
        },
      }),
      { severity: 'error', message: /does not exist/ },
    ],
    'a refused newer revision': [knowing(['2025-03-26']), { severity: 'error', message: /2025-11-25 got HTTP 400/ }],
    'a refused invented version': [knowing(['2025-11-25']), { severity: 'warn' }],
  },
  quiet: {
    'a good server': overStdio(),
    'an older revision offered instead': overHttp({
      on: { initialize: (request, io) => ({ ...io.usual(request), protocolVersion: '2024-11-05' }) },
    }),
    'a process that takes one initialize': overStdio({
      on: {
        initialize: (request, io) =>
          request.id > 102
            ? { error: { code: -32600, message: 'Already initialized with version 2025-11-25' } }
            : io.usual(request),
      },
    }),
  },
});
