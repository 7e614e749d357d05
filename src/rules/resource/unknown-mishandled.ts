import { specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';
import { unknownHits } from '../unknown-names.js';

export const unknownMishandled: Rule = {
  id: 'resource/unknown-mishandled',
  severity: 'error',
  check: 'bad-inputs',
  summary: "A read of a resource that doesn't exist gets no JSON-RPC error.",
  why: 'A client cannot tell a missing resource from an empty one. A crash or hang is an error, and anything else a warning.',
  fix: 'Answer with error -32602, or -32002 before 2026-07-28.',
  source: specUrl('server/resources#error-handling'),
  find: (evidence) =>
    unknownHits(evidence, 'resource', 'An unknown resource', (says) => ({
      message: says === 'nothing' ? 'got empty contents, not an error' : 'got a successful result',
      severity: 'warn',
    })),
};
