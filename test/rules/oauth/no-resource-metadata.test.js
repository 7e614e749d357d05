import { noResourceMetadata } from '../../../src/rules/oauth/no-resource-metadata.js';
import { auditing, KEY_ONLY, oldForm, WITH_KEY } from '../../oauth/support.js';
import { ROOT_METADATA } from '../../servers/protected.js';
import { testRule } from '../../support/rule-tester.js';

testRule(noResourceMetadata, {
  fires: {
    'an API key': [auditing({ server: KEY_ONLY }), { severity: 'warn', evidence: /resource\/mcp got HTTP 404/ }],
    'an API key that worked': [auditing({ server: KEY_ONLY, ...WITH_KEY }), { severity: 'info' }],
    'a catch-all page': [
      auditing({ server: { ...KEY_ONLY, pages: { [ROOT_METADATA]: () => [200, { ok: true }] } } }),
      { evidence: /no metadata document/ },
    ],
    'an outage': [auditing({ server: { ...KEY_ONLY, pages: { [ROOT_METADATA]: () => [503] } } }), { severity: 'info' }],
    'the form of 2025-03-26': [auditing({ server: oldForm() }), { severity: 'warn', message: /2025-03-26/ }],
  },
  quiet: {
    'a good server': auditing(),
    'a bare 403': auditing({ server: { metadataAt: null, refusal: [403] } }),
    'a public server that is sent a header': auditing({ server: { metadataAt: null, locks: [] }, ...WITH_KEY }),
  },
});
