import type { Failure } from './exchange.js';
import type { JsonObject, Problem } from './json.js';

/** What was found in a result. The result itself is not kept: it may be the user's data. */
export interface ResultDigest {
  kind: 'result';
  /** The text of a result with `isError`; null for a success. */
  errorText: string | null;
  /** The text of a success that reads as nothing but a failure. */
  disguisedError: string | null;
  /** A text block that would be JSON but for this token, such as NaN. */
  nonFiniteInText: string | null;
  /** Where it departs from its revision's shape. */
  problems: Problem[];
  empty: boolean;
  /** How `structuredContent` compares with the tool's `outputSchema`. Null when there is nothing to compare. */
  structured:
    | { status: 'valid' | 'missing' }
    | { status: 'invalid'; problems: Problem[] }
    | { status: 'unknown'; reason: string }
    | null;
}

export type CallOutcome = Failure | ResultDigest | { kind: 'needs-client'; needs: string };

export interface Call {
  tool: string;
  /** Whether we made the arguments up or the user gave them. */
  origin: 'guessed' | 'given';
  arguments: JsonObject;
  ms: number;
  outcome: CallOutcome;
  /** Set on a crash that did not happen again when the tool was called alone on a new process. */
  unconfirmed?: true;
  /** Set when the server went down after this call's reply and before the next request. */
  thenEnded?: Failure;
}

export type SkipReason =
  | 'calls-off'
  | 'filtered'
  | 'not-read-only'
  | 'name-writes'
  | 'may-write'
  | 'destructive'
  | 'costs-money'
  | 'unusable'
  | 'needs-tasks'
  | 'no-arguments'
  | 'stopped';

export interface Skip {
  tool: string;
  reason: SkipReason;
  detail?: string;
}
