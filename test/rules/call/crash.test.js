import { expect } from 'vitest';
import { crash } from '../../../src/rules/call/crash.js';
import { tool } from '../../support/evidence.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(crash, {
  fires: {
    'work left by an earlier call': [
      overStdio({
        tools: [tool(), tool({ name: 'get_tag' })],
        on: {
          'tools/call': (request, io) => {
            if (request.params.name === 'get_note') globalThis.doomed = true;
            else if (globalThis.doomed) process.exit(1);
            return io.usual(request);
          },
        },
      }),
      { message: /^The server crashed .* get_tag, which then worked on its own/ },
    ],

    'an exception': [
      overStdio({
        on: {
          'tools/call': () => {
            throw new RangeError('too small');
          },
        },
      }),
      {
        subject: { kind: 'tool', name: 'get_note' },
        message: 'crashed the server (exit code 1)',
        evidence: /RangeError: too small$/,
        arguments: { id: expect.any(String) },
      },
    ],
    'an exit just after the reply, without blaming the next tool': [
      overStdio({
        tools: [tool(), tool({ name: 'get_tag' })],
        write: (text, io, { params }) => io.out(`${text}\n`) && params?.name === 'get_note' && process.exit(3),
      }),
      { subject: { kind: 'tool', name: 'get_note' }, message: /just after replying \(exit code 3/ },
    ],
    'a dropped connection': [
      overHttp({ http: ({ method }, response) => method === 'tools/call' && response.destroy() }),
      { message: /lost the connection/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
  },
});
