import { invalidUri } from '../../../src/rules/resource/invalid-uri.js';
import { listing } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

testRule(invalidUri, {
  fires: {
    'a bare path': [
      listing([], { lists: { resources: [{ name: 'a', uri: 'docs/a.md' }] } }),
      { evidence: 'docs/a.md' },
    ],
  },
  quiet: {
    'a scheme of its own': listing([], { lists: { resources: [{ name: 'a', uri: 'notes:a' }] } }),
  },
});
