import { unrequestedLog } from '../../../src/rules/protocol/unrequested-log.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const logging = (during, eras) =>
  overHttp({
    eras,
    sse: 'replies',
    on: {
      [during]: (request, io) => {
        io.send({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 'Working' } });
        return io.usual(request);
      },
    },
  });

testRule(unrequestedLog, {
  fires: { 'during a call': [logging('tools/call', ['modern']), { severity: 'warn' }] },
  quiet: {
    'a legacy server': logging('tools/call'),
    'a server that does not know the era yet': logging('server/discover', ['modern', 'legacy']),
  },
});
