import { challengeMissing } from '../../../src/rules/oauth/challenge-missing.js';
import { auditing, KEY_ONLY } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const renamed = [401, '', { 'x-amzn-remapped-www-authenticate': 'Bearer resource_metadata="/somewhere"' }];

testRule(challengeMissing, {
  fires: {
    'no header': [
      auditing({ server: { refusal: [401] } }),
      { severity: 'warn', message: 'The 401 has no WWW-Authenticate header' },
    ],
    'another scheme': [
      auditing({ server: { refusal: [401, '', { 'WWW-Authenticate': 'Basic realm="Bearer"' }] } }),
      { message: /no Bearer challenge/ },
    ],
    '403 for no token': [auditing({ server: { refusal: [403] } }), { severity: 'warn', message: /got HTTP 403/ }],
    'a renamed header': [auditing({ server: { refusal: renamed } }), { severity: 'warn', message: /x-amzn-remapped/ }],
    'a renamed header that was the only way to the metadata': [
      auditing({ server: { refusal: renamed, metadataAt: '/somewhere' } }),
      { severity: 'error' },
    ],
  },
  quiet: {
    'a good server': auditing(),
    'a challenge with no pointer': auditing({ server: { points: false } }),
    'an API key': auditing({ server: KEY_ONLY }),
  },
});
