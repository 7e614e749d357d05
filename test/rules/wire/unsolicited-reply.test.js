import { unsolicitedReply } from '../../../src/rules/wire/unsolicited-reply.js';
import { overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unsolicitedReply, {
  fires: {
    'to a notification': [
      overStdio({ on: { 'notifications/initialized': (request, io) => io.usual(request) } }),
      { message: /notification/, evidence: /-32601/ },
    ],
    'twice to a call': [
      overStdio({ write: (text, io, { method }) => io.out(`${text}\n`.repeat(method === 'tools/call' ? 2 : 1)) }),
      { subject: { kind: 'tool', name: 'get_note' } },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'a reply that comes after we gave up': overStdio(
      {
        on: {
          'server/discover': (request, io) => new Promise((done) => setTimeout(done, 1400, io.usual(request))),
          'tools/call': (request, io) => new Promise((done) => setTimeout(done, 600, io.usual(request))),
        },
      },
      { startupTimeout: 1.6 },
    ),
  },
});
