import type { Evidence, ListName } from '../model/evidence.js';
import { describeProblem, type Problem } from '../model/json.js';
import { itemProblems } from '../shapes/index.js';
import { type Listed, listedItems } from './listed.js';
import type { Hit } from './rule.js';

const MOST_SHOWN = 5;

/** One hit for problems that share a cause. It points at the first and quotes a few. */
export function hitForProblems(item: Listed, problems: Problem[], message: string): Hit {
  const shown = problems.slice(0, MOST_SHOWN).map(describeProblem);
  if (problems.length > MOST_SHOWN) shown.push('…');
  return { subject: item.subject(problems[0]?.path), message, evidence: shown.join('; '), seenIn: 'definition' };
}

/** One hit for each top-level field of a listed item that has problems. */
export function* malformedFields(item: Listed, problems: Problem[]): Iterable<Hit> {
  const fieldOf = ({ path }: Problem) => path.split('/')[1];
  for (const field of new Set(problems.map(fieldOf))) {
    const own = problems.filter((problem) => fieldOf(problem) === field);
    const missing = own.some(({ path, message }) => path === `/${field}` && message === 'is missing');
    if (field === undefined) yield hitForProblems(item, own, 'is not an object');
    else yield hitForProblems(item, own, missing ? `has no "${field}"` : `has a malformed "${field}"`);
  }
}

export function* malformedItems(evidence: Evidence, list: ListName): Iterable<Hit> {
  for (const item of listedItems(evidence, list)) {
    yield* malformedFields(item, itemProblems(item.revision, list, item.definition));
  }
}
