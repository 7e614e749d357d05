import { invalidUtf8 } from '../../../src/rules/wire/invalid-utf8.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(invalidUtf8, {
  fires: {
    'a code-page dash': [
      overStdio({ write: (text, io) => io.out(Buffer.from(`${text.replace('Buy milk', 'Buy\x97milk')}\n`, 'latin1')) }),
      { subject: { kind: 'tool', name: 'get_note' }, evidence: /^byte 0x97 at offset \d+/ },
    ],
    'in an event stream': [
      overHttp({
        http: ({ id, method }, response) =>
          method === 'tools/call' &&
          response
            .writeHead(200, { 'Content-Type': 'text/event-stream' })
            .end(Buffer.from(`data: {"jsonrpc":"2.0","id":${id},"result":{"x":"\xe9"}}\n\n`, 'latin1')),
      }),
      { evidence: /0xe9/ },
    ],
  },
  quiet: {
    'valid text, a replacement character included': overHttp({
      sse: 'replies',
      on: { 'tools/call': () => ({ content: [{ type: 'text', text: '世界 \ufffd 😀' }] }) },
    }),
  },
});
