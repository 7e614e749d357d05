import { malformedResult } from '../../../src/rules/call/malformed-result.js';
import { callingTool, overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(malformedResult, {
  fires: {
    'a string as content': [callingTool({ content: 'Buy milk' }), { subject: { name: 'get_note', path: '/content' } }],
    'an image with no type': [
      callingTool({ content: [{ type: 'image', data: '' }] }),
      { evidence: '/content/0/mimeType is missing' },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
