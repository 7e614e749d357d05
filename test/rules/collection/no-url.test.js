import { noUrl } from '../../../src/rules/collection/no-url.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noUrl, {
  fires: {
    'an empty URL': [linted(request({ url: '' })), { message: 'has no URL' }],
  },
  quiet: {
    'a URL': linted(request()),
  },
});
