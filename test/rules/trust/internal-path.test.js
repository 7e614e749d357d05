import { internalPath } from '../../../src/rules/trust/internal-path.js';
import { callingTool, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const failing = (text) => callingTool({ content: [{ type: 'text', text }], isError: true });

testRule(internalPath, {
  fires: {
    'from a remote server': [
      failing('Cannot open /srv/notes/data/1.json'),
      { severity: 'warn', evidence: '/srv/notes/data/1.json' },
    ],
    'on Windows': [failing('Cannot open C:\\notes\\1.json'), { severity: 'warn' }],
    'from a local server': [
      overStdio({
        on: { 'tools/call': () => ({ content: [{ type: 'text', text: 'No /home/ann/notes/1' }], isError: true }) },
      }),
      { severity: 'info' },
    ],
  },
  quiet: {
    'a URL or route': failing('GET https://example.com/home/feed/items and /app/login gave 404'),
    'a path that we sent': callingTool(
      { error: { code: -32602, message: 'No /tmp/a/b.txt' } },
      { args: { get_note: { id: '/tmp/a/b.txt' } } },
    ),
  },
});
