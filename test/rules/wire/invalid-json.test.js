import { invalidJson } from '../../../src/rules/wire/invalid-json.js';
import { overHttp, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(invalidJson, {
  fires: {
    'a reply with an unescaped quote': [
      overStdio({ write: (text, io) => io.out(`${text.replace('Buy milk', 'Buy "milk"')}\n`) }),
      { subject: { kind: 'tool', name: 'get_note' } },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'comments in an event stream': overHttp({ sse: 'replies' }),
  },
});
