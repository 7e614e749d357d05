import { childPath, type Json, type Problem } from '../model/json.js';
import { describeTypes, typeOf } from './values.js';

export interface Mismatch extends Problem {
  /** The types that were wanted, when the type is what is wrong. */
  types?: string[];
  /** Whether an `enum` or `const` was missed. */
  isChoice?: boolean;
}

const MOST_MISMATCHES = 20;

/** How one value fared against one schema. A mismatch is certain, so it outranks a doubt. */
export class Outcome {
  readonly mismatches: Mismatch[] = [];
  /** Why some part could not be judged. */
  doubt: string | null = null;
  /** The keys or indexes that some keyword looked at, for `unevaluatedProperties` and `unevaluatedItems`. */
  evaluated: Set<string | number> | null = null;

  get isInvalid(): boolean {
    return this.mismatches.length > 0;
  }

  get isValid(): boolean {
    return !this.isInvalid && this.doubt === null;
  }

  fail(mismatch: Mismatch | string | null): void {
    if (mismatch === null || this.mismatches.length >= MOST_MISMATCHES) return;
    this.mismatches.push(typeof mismatch === 'string' ? { path: '', message: mismatch } : mismatch);
  }

  markEvaluated(key: string | number): void {
    this.evaluated ??= new Set();
    this.evaluated.add(key);
  }

  /** Takes in the outcome of another schema for the same value. */
  merge(other: Outcome): void {
    for (const mismatch of other.mismatches) this.fail(mismatch);
    for (const key of other.evaluated ?? []) this.markEvaluated(key);
    this.doubt ??= other.doubt;
  }

  /** Takes in the outcome for one property or item. */
  mergeChild(key: string | number, child: Outcome): void {
    for (const mismatch of child.mismatches) this.fail({ ...mismatch, path: childPath('', key) + mismatch.path });
    this.markEvaluated(key);
    this.doubt ??= child.doubt;
  }
}

export function typeMismatch(value: Json, types: string[]): Mismatch {
  const found = typeof value === 'number' && types.includes('integer') ? 'a fraction' : describeTypes([typeOf(value)]);
  return { path: '', message: `is ${found}, not ${describeTypes(types)}`, types };
}

/** What to say when every alternative failed: the faults of the one that was evidently meant, if there is one. */
export function explainAlternatives(value: Json, branches: Outcome[]): Mismatch[] {
  const wantedTypes = (branch: Outcome) => branch.mismatches.find(({ path, types }) => !path && types)?.types;
  const rightType = branches.filter((branch) => !wantedTypes(branch));
  if (rightType.length === 0)
    return [
      typeMismatch(
        value,
        branches.flatMap((branch) => wantedTypes(branch) ?? []),
      ),
    ];

  const missesTag = ({ path, isChoice }: Mismatch) => isChoice && path.lastIndexOf('/') <= 0;
  const rightTag = rightType.filter((branch) => !branch.mismatches.some(missesTag));
  const [meant, rival] = rightTag.length > 0 ? rightTag : rightType;
  if (meant && !rival) return meant.mismatches;
  return [{ path: '', message: `matches none of the ${branches.length} alternatives` }];
}
