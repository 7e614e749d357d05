import type { MediaProblems } from '../../model/calls.js';
import type { Evidence } from '../../model/evidence.js';
import { describeProblem } from '../../model/json.js';
import { aboutRead } from '../reads.js';
import type { Hit } from '../rule.js';
import { about } from './verdict.js';

/** One kind of problem with binary data, in tools' results, resources and prompts alike. */
export function* mediaHits({ calls, reads }: Evidence, kind: keyof MediaProblems, message: string): Iterable<Hit> {
  for (const each of [...calls, ...reads]) {
    const problem = each.outcome.kind === 'result' && each.outcome.media[kind];
    if (!problem) continue;
    const subject =
      'tool' in each
        ? about(each, problem.path)
        : { ...aboutRead(each, problem.path), check: 'resources-prompts' as const };
    yield { ...subject, message, evidence: describeProblem(problem) };
  }
}
