import { invalidAnnotation } from '../../../src/rules/tool/invalid-annotation.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withTool = (fields, revision) => listing([tool(fields)], { revision });

testRule(invalidAnnotation, {
  fires: {
    'hints that are no booleans, once': [
      withTool({ annotations: { readOnlyHint: 'true', openWorldHint: null } }),
      {
        severity: 'error',
        subject: { path: '/annotations/readOnlyHint' },
        evidence: /a string, not a boolean.*null, not a boolean/,
      },
    ],
    'annotations that are no object': [
      withTool({ annotations: [] }),
      { evidence: '/annotations is an array, not an object' },
    ],
    'only a warning where they are not defined': [
      withTool({ annotations: { title: 1 } }, '2024-11-05'),
      { severity: 'warn' },
    ],
  },
  quiet: {
    'no annotations': withTool({ annotations: undefined }),
    'keys of its own': withTool({ annotations: { readOnlyHint: false, title: 'Get a note', cost: 3 } }),
    'good ones where they are not defined': withTool({}, '2024-11-05'),
    'a problem elsewhere': withTool({ description: null }),
  },
});
