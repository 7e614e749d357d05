import type { CheckId } from '../../model/checks.js';
import { type Evidence, LIST_NAMES, LISTS } from '../../model/evidence.js';
import type { Problem } from '../../model/json.js';
import { eraOf } from '../../model/revision.js';

/** The two fields that every migration to 2026-07-28 must add have rules of their own. */
type Kind = 'result-type' | 'cache-hints' | 'other';

function kindOfProblem({ path, message }: Problem): Kind {
  if (message !== 'is missing') return 'other';
  if (path === '/resultType') return 'result-type';
  return path === '/ttlMs' || path === '/cacheScope' ? 'cache-hints' : 'other';
}

export function problemsOfKind(problems: Problem[], kind: Kind): Problem[] {
  return problems.filter((problem) => kindOfProblem(problem) === kind);
}

interface ResultProblems {
  method: string;
  check: CheckId;
  problems: Problem[];
}

/** The problems of one kind in the results of the handshake, the lists and the reads. */
export function resultProblemsOf({ listings, reads }: Evidence, kind: Kind): ResultProblems[] {
  // Their other problems are reported for each resource or prompt.
  const ofReads = reads.map(
    ({ method, outcome }): ResultProblems => ({
      method,
      check: 'resources-prompts',
      problems: outcome.kind === 'result' ? outcome.problems : [],
    }),
  );
  return listings
    .flatMap(({ revision, problems, lists }): ResultProblems[] => [
      { method: eraOf(revision) === 'modern' ? 'server/discover' : 'initialize', check: 'connects', problems },
      ...LIST_NAMES.map((name) => ({
        method: LISTS[name].method,
        check: LISTS[name].check,
        problems: lists[name]?.problems ?? [],
      })),
    ])
    .concat(kind === 'other' ? [] : ofReads)
    .map((result) => ({ ...result, problems: problemsOfKind(result.problems, kind) }))
    .filter(({ problems }) => problems.length > 0);
}
