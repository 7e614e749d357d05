import { unknownMishandled } from '../../../src/rules/resource/unknown-mishandled.js';
import { readingResource } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(unknownMishandled, {
  fires: {
    'empty contents': [readingResource({ contents: [] }), { severity: 'warn', message: /empty contents/ }],
  },
  quiet: {
    'an error': readingResource({ error: { code: -32002, message: 'Not found' } }),
  },
});
