import { idMismatch } from '../../../src/rules/wire/id-mismatch.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(idMismatch, {
  fires: {
    'a numeric string as a number': [
      overStdio({ rewrite: (reply) => ({ ...reply, id: Number(reply.id) || reply.id }) }),
      { evidence: 'sent "7", got back 7' },
    ],
    'always 0': [overStdio({ rewrite: (reply) => ({ ...reply, id: 0 }) }), { evidence: /got back 0/ }],
    'a number as a string, over HTTP': [
      overHttp({ rewrite: (reply) => ({ ...reply, id: String(reply.id) }) }),
      { evidence: /got back "\d+"/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'a null id in the refusal of server/discover': overStdio({
      rewrite: (reply, { method }) => (method === 'server/discover' ? { ...reply, id: null } : reply),
    }),
    'a reply to a notification': overStdio({ on: { 'notifications/initialized': (request, io) => io.usual(request) } }),
  },
});
