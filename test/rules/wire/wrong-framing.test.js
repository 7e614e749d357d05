import { wrongFraming } from '../../../src/rules/wire/wrong-framing.js';
import { evidenceOf, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const LANGUAGE_SERVER = String.raw`process.stdin.on('data', (data) => {
  const [, body] = String(data).split('\r\n\r\n');
  const reply = body && JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(body).id, result: {} });
  if (reply) process.stdout.write('Content-Length: ' + reply.length + '\r\n\r\n' + reply);
})`;

testRule(wrongFraming, {
  fires: {
    'pretty printing': [
      overStdio({ write: (text, io) => io.out(`${JSON.stringify(JSON.parse(text), null, 2)}\n`) }),
      { message: /several lines/ },
    ],
    'no final newline': [overStdio({ write: (text, io) => io.out(text) }, { calls: 'none' }), { message: /newline/ }],
    'headers on replies': [
      overStdio({ write: (text, io) => io.out(`Content-Length: ${text.length}\r\n\r\n${text}`) }),
      { message: /Content-Length/ },
    ],
    'a server that waits for a header': [
      () => evidenceOf([process.execPath, '-e', LANGUAGE_SERVER], { startupTimeout: 1.5 }),
      { message: /Content-Length/ },
    ],
  },
  quiet: {
    'a good server': overStdio(),
    'a reply in two writes': overStdio({
      write: (text, io) => io.out(text.slice(0, 9)) && setTimeout(() => io.out(`${text.slice(9)}\n`), 5),
    }),
  },
});
