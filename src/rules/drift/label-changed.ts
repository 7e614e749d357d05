import { specUrl } from '../../model/revision.js';
import type { Comparison } from '../../model/snapshot.js';
import type { Rule } from '../rule.js';
import { diffLines } from './diff-lines.js';
import { editsOf } from './edits.js';

export const labelChanged: Rule<Comparison> = {
  id: 'drift/label-changed',
  severity: 'warn',
  check: null,
  summary: 'A safety label changed.',
  why: 'Clients decide by these labels whether to ask before a call.',
  fix: 'Check that the new labels are true.',
  source: specUrl('server/tools#security-considerations'),
  find: (comparison) =>
    editsOf(comparison, 'labels').map(({ subject, leaves }) => ({
      subject,
      message: 'changed safety labels',
      diff: diffLines(leaves),
    })),
};
