import { fileUpload } from '../../../src/rules/collection/file-upload.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

const uploading = (field) =>
  linted(
    request({
      method: 'POST',
      body: { mode: 'formdata', formdata: [{ key: 'photo', type: 'file', src: 'a.png', ...field }] },
    }),
  );

testRule(fileUpload, {
  fires: {
    'a file': [uploading({}), { evidence: 'photo' }],
  },
  quiet: {
    'a disabled one': uploading({ disabled: true }),
    text: uploading({ type: 'text' }),
  },
});
