import { invalidBase64 } from '../../../src/rules/call/invalid-base64.js';
import { callingTool, readingResource } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const PNG = Buffer.from('89504e470d0a1a0a0000000d', 'hex').toString('base64');
const image = (data, mimeType) => callingTool({ content: [{ type: 'image', data, mimeType }] });

testRule(invalidBase64, {
  fires: {
    'a data URL': [
      image(`data:image/png;base64,${PNG}`, 'image/png'),
      { evidence: '/content/0/data is a data: URL, not bare base64' },
    ],
    'a blob in a resource': [
      readingResource({ contents: [{ uri: 'notes://readme', blob: 'not base64!' }] }),
      { subject: { kind: 'resource' }, check: 'resources-prompts' },
    ],
  },
  quiet: {
    'line breaks': image(`${PNG.slice(0, 4)}\n${PNG.slice(4)}`, 'image/png'),
  },
});
