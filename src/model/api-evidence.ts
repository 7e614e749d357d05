import type { ApiTool } from './api.js';

/** A variable that a request sends, and that has no value when the server starts. */
export interface UnsetVariable {
  name: string;
  /** Such as `the URL` or `the header Accept`. */
  place: string;
  /** Declared as empty, in a place where that can't work. */
  isEmpty: boolean;
  /** `unknown` when a script sets variables whose names it computes. */
  setBy: 'own-script' | 'other-requests' | 'unknown' | 'nothing';
  /** The requests whose scripts set it. */
  setters: string[];
}

export interface LintedTool extends Omit<ApiTool, 'inputs'> {
  /** The URL, with the variables that have a value filled in. */
  address: string;
  unset: UnsetVariable[];
  /** The auth settings that are used, by key. */
  authSettings: Record<string, string>;
}

/** What the collection rules read. */
export interface ApiEvidence {
  tools: LintedTool[];
  runsScripts: boolean;
}
