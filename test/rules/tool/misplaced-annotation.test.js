import { misplacedAnnotation } from '../../../src/rules/tool/misplaced-annotation.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withTool = (fields) => listing([tool(fields)]);

testRule(misplacedAnnotation, {
  fires: {
    ...Object.fromEntries(
      ['readonlyHint', 'read_only_hint', 'readOnly', 'readOnlyHints', 'raedOnlyHint', 'readOnyHint'].map((key) => [
        key,
        [
          withTool({ annotations: { [key]: true } }),
          { evidence: `/annotations/${key} should be /annotations/readOnlyHint` },
        ],
      ]),
    ),
    'hints at the top level, once': [
      withTool({ annotations: undefined, destructiveHint: false, open_world_hint: false }),
      { severity: 'warn', subject: { path: '/destructiveHint' }, evidence: /openWorldHint$/ },
    ],
  },
  quiet: {
    'proper hints': withTool({
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    }),
    'a copy of a proper hint': withTool({
      readOnlyHint: true,
      annotations: { readOnlyHint: true, read_only_hint: true },
    }),
    'hints of its own': withTool({ annotations: { readWriteHint: true, nonDestructiveHint: true, title: 'Note' } }),
    'a top-level flag of its own': withTool({ destructive: false }),
    'an unset hint': withTool({ annotations: { read_only_hint: null } }),
    'annotations that are no object': withTool({ annotations: 'readOnlyHint' }),
  },
});
