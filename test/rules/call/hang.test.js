import { hang } from '../../../src/rules/call/hang.js';
import { tool } from '../../support/evidence.js';
import { callingTool, overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(hang, {
  fires: {
    'no reply': [callingTool(undefined, { timeout: 1 }), { message: 'gave no answer in 1 s' }],
    'a blocked process, without blaming the next tool': [
      overStdio(
        {
          tools: [tool(), tool({ name: 'get_tag' })],
          on: {
            'tools/call': (request, io) => {
              while (request.params.name === 'get_note');
              return io.usual(request);
            },
          },
        },
        { timeout: 1.5 },
      ),
      { subject: { name: 'get_note' } },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
