import { unrequestedProgress } from '../../../src/rules/protocol/unrequested-progress.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const reporting = (method, tokenOf) =>
  overHttp({
    sse: 'replies',
    on: {
      [method]: (request, io) => {
        const progressToken = tokenOf(request);
        if (progressToken)
          io.send({ jsonrpc: '2.0', method: 'notifications/progress', params: { progressToken, progress: 1 } });
        return io.usual(request);
      },
    },
  });

testRule(unrequestedProgress, {
  fires: {
    'an invented token': [
      reporting('tools/call', () => 'mine'),
      { subject: { kind: 'tool', name: 'get_note' }, evidence: 'progressToken "mine"' },
    ],
  },
  quiet: {
    "the caller's token": reporting('tools/list', ({ params }) => params?._meta?.progressToken),
  },
});
