import { readFailed } from '../../../src/rules/resource/read-failed.js';
import { readingResource } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const error = (code, message) => ({ error: { code, message } });
const TEMPLATE = {
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [{ name: 'note', uriTemplate: 'notes://note/{slug}' }] }),
};

testRule(readFailed, {
  fires: {
    'a listed one that is not found': [
      readingResource(error(-32002, 'Not found')),
      { severity: 'warn', subject: { name: 'notes://readme' } },
    ],
    'no handler': [readingResource(error(-32601, 'Method not found')), { severity: 'error' }],
  },
  quiet: {
    'a visit to a page comes first': readingResource({ error: { code: -32042, message: 'Connect your account' } }),
    'a good read': readingResource({ contents: [{ uri: 'notes://readme', text: 'Hello' }] }),
    'a guess that is turned down': readingResource(error(-32002, 'Not found'), TEMPLATE),
    'one that looks sensitive, which is not read': readingResource(error(-32603, 'No'), {
      'resources/list': () => ({ resources: [{ name: 'env', uri: 'file:///app/.env' }] }),
    }),
  },
});
