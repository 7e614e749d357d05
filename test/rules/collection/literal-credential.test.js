import { literalCredential } from '../../../src/rules/collection/literal-credential.js';
import { auth, linted, pairs, request } from '../../support/collection.js';
import { testRule } from '../../support/rule-tester.js';

testRule(literalCredential, {
  fires: {
    'a header': [
      linted(request({ header: pairs({ Authorization: 'Bearer q8Zk2mPw7Lx9' }) })),
      { message: /header "Authorization"/, evidence: '[masked]' },
    ],
    'a query': [
      linted(request({ url: 'https://api.test/user?api_key=hunter2hunter' })),
      { message: /query parameter/ },
    ],
    'a form': [
      linted(request({ body: { mode: 'urlencoded', urlencoded: pairs({ client_secret: 'ssh-secret' }) } })),
      { message: /form field/ },
    ],
    'an auth block': [
      linted(request({ auth: auth('apikey', { key: 'X-Api-Key', value: 'q8Zk2mPw7Lx9' }) })),
      { message: /apikey auth block/ },
    ],
  },
  quiet: {
    'variables and placeholders': linted(
      request({ header: pairs({ Authorization: 'Bearer {{token}}', 'X-Api-Key': '<your key>', 'X-Token': '' }) }),
    ),
    'keys that are no secret': linted(
      request({ url: 'https://api.test/user?key=colour&page_token=q8Zk2mPw7Lx9&auth=true' }),
    ),
    'the name of the header': linted(request({ auth: auth('apikey', { key: 'X-Api-Key', value: '{{key}}' }) })),
  },
});
