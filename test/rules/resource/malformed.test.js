import { malformed } from '../../../src/rules/resource/malformed.js';
import { listing } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withLists = (lists) => listing([], { lists });
const note = { uri: 'note://1', name: 'first' };

testRule(malformed, {
  fires: {
    'a resource with no name': [
      withLists({ resources: [{ uri: 'note://1' }] }),
      {
        severity: 'error',
        subject: { kind: 'resource', name: 'resource #1', path: '/name' },
        message: 'has no "name"',
      },
    ],
    'a priority out of range': [
      withLists({ resources: [{ ...note, annotations: { priority: 5 } }] }),
      { evidence: '/annotations/priority is more than 1' },
    ],
    'a template with a plain uri': [
      withLists({ resourceTemplates: [note] }),
      { subject: { kind: 'template' }, message: 'has no "uriTemplate"' },
    ],
  },
  quiet: {
    'no lists': withLists({}),
    'good entries': withLists({ resources: [note], resourceTemplates: [{ name: 'note', uriTemplate: 'note://{id}' }] }),
  },
});
