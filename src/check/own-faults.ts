import { LimitError } from '../model/limits.js';
import type { ServerReport } from '../model/report.js';

const BUG = 'A bug in mcproof stopped';
const LIMIT = 'A limit stopped';

/** The limitation for a step that threw. `what` is a noun: "the rule tool/paid". */
export function describeFault(what: string, error: unknown): string {
  if (error instanceof LimitError) return `${LIMIT} ${what}, so that is not checked.`;
  return `${BUG} ${what} (${error}). Please report it.`;
}

/** Whether a bug or a limit stopped one of our steps. */
export function hasStoppedStep({ limitations }: ServerReport): boolean {
  return limitations.some((limitation) => limitation.startsWith(BUG) || limitation.startsWith(LIMIT));
}

/** Runs a step that the rest of a report can do without. If it throws, that goes into `faults`, not yet masked. */
export function attempt<Result>(what: string, step: () => Result, faults: string[]): Result | undefined {
  try {
    return step();
  } catch (error) {
    const fault = describeFault(what, error);
    if (!faults.includes(fault)) faults.push(fault);
    return undefined;
  }
}

/** A report with a hole in it is no clean pass. */
export function noteFaults(report: ServerReport, masked: string[]): void {
  report.limitations.unshift(...masked.filter((fault) => !report.limitations.includes(fault)));
  if (masked.length > 0 && report.status === 'pass') report.status = 'warn';
}
