import { protocolError } from '../../../src/rules/call/protocol-error.js';
import { callingTool, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const error = (code, message) => ({ error: { code, message } });

testRule(protocolError, {
  fires: {
    'an internal error': [callingTool(error(-32603, 'database is locked')), { message: 'got JSON-RPC error -32603' }],
    'a bare status': [
      overHttp({ http: ({ method }, response) => method === 'tools/call' && response.writeHead(500).end() }),
      { message: /HTTP 500/ },
    ],
    'a miss on given arguments': [
      callingTool(error(-32602, 'No such note'), { args: { get_note: { id: 'n1' } } }),
      { evidence: 'No such note' },
    ],
  },
  quiet: {
    'a miss on guessed arguments': callingTool(error(-32603, 'No such note')),
  },
});
