import { nonFiniteNumber } from '../../../src/rules/wire/non-finite-number.js';
import { callingTool, overStdio } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(nonFiniteNumber, {
  fires: {
    'in a result': [
      overStdio({
        write: (text, io) => io.out(`${text.replace('"content"', '"structuredContent":{"mean":[1,NaN]},"content"')}\n`),
      }),
      { severity: 'error', subject: { name: 'get_note', path: '/result/structuredContent/mean/1' } },
    ],
    'in JSON text': [
      callingTool({ content: [{ type: 'text', text: '{"mean": -Infinity}' }] }),
      { severity: 'warn', message: /-Infinity/ },
    ],
  },
  quiet: {
    'in a string': callingTool({ content: [{ type: 'text', text: '{"mean": "NaN"}' }] }),
  },
});
