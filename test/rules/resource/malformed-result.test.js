import { malformedResult } from '../../../src/rules/resource/malformed-result.js';
import { readingResource } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const TEMPLATE = {
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [{ name: 'note', uriTemplate: 'notes://note/{slug}' }] }),
};

testRule(malformedResult, {
  fires: {
    'neither text nor blob': [readingResource({ contents: [{ uri: 'notes://readme' }] }), { evidence: /contents\/0/ }],
    'a completion with no values': [
      readingResource(
        { contents: [{ uri: 'notes://readme', text: 'Hello' }] },
        { ...TEMPLATE, 'completion/complete': () => ({ completion: {} }) },
        { completions: {} },
      ),
      { message: /completion/ },
    ],
  },
  quiet: {
    'a good read': readingResource({ contents: [{ uri: 'notes://readme', text: 'Hello' }] }),
  },
});
