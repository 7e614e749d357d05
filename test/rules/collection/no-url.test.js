import { noUrl } from '../../../src/rules/collection/no-url.js';
import { linted, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noUrl, {
  fires: {
    'a path alone, from a variable': [
      linted(request({ url: '{{base}}/user' }), { variables: { base: '/v1' } }),
      { message: /no host/ },
    ],
    'a WebSocket': [linted(request({ url: 'ws://api.test' })), { message: /not http/ }],
    'an empty URL': [linted(request({ url: '' })), { message: 'has no URL' }],
  },
  quiet: {
    'no scheme': linted(request({ url: 'localhost:3000/user' })),
    'a URL': linted(request()),
  },
});
