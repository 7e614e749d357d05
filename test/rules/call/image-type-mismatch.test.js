import { imageTypeMismatch } from '../../../src/rules/call/image-type-mismatch.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const PNG = Buffer.from('89504e470d0a1a0a0000000d', 'hex').toString('base64');
const image = (data, mimeType) => callingTool({ content: [{ type: 'image', data, mimeType }] });

testRule(imageTypeMismatch, {
  fires: {
    'PNG as WebP': [image(PNG, 'image/webp'), { evidence: /says image\/webp, but the bytes are image\/png/ }],
    'text as PNG': [image(btoa('<html>'), 'image/png'), { evidence: /no known image/ }],
  },
  quiet: {
    'a match': image(PNG, 'image/png'),
    'a type that we do not know': image(btoa('<svg/>'), 'image/svg+xml'),
  },
});
