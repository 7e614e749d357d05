import type { CheckId } from '../model/checks.js';
import type { CheckResult, Score } from '../model/report.js';

/** Why a check counts neither way after a limit, or a fault of ours, stopped it. */
export const CUT_SHORT = 'it was cut short';

/** A server could pad what it sends in order to hide an error of these. */
const GUARDING: CheckId[] = ['no-hidden-instructions', 'no-secrets', 'safety-labels'];

/** The first check that was cut short, of those that protect the user and any `others`. */
export function openGuard({ checks }: Score, ...others: CheckId[]): CheckResult | undefined {
  return checks.find(({ id, reason }) => reason === CUT_SHORT && (GUARDING.includes(id) || others.includes(id)));
}
