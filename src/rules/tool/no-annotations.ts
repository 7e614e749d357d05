import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { fixInRevision, labelFaults } from './label-faults.js';

const FIX = 'Add "annotations": readOnlyHint true if the tool only reads; otherwise false, with destructiveHint.';

export const noAnnotations: Rule = {
  id: 'tool/no-annotations',
  severity: 'warn',
  check: 'safety-labels',
  summary: 'A tool has no safety hints.',
  why:
    'Annotations are optional, but without them a client has to assume that the tool is destructive, and a user ' +
    'cannot tell what it may change. Any one of the four hints is enough; a title is not a hint.',
  fix: FIX,
  source: specUrl('schema#toolannotations'),
  *find(evidence) {
    for (const { tool } of labelFaults(evidence, 'missing')) {
      yield { subject: tool.subject('/annotations'), message: 'has no safety labels', fix: fixInRevision(tool, FIX) };
    }
  },
};
