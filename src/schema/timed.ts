import { type Context, createContext, Script } from 'node:vm';
import { LIMITS, LimitError, type LimitName } from '../model/limits.js';

export type Runner = <Result>(job: () => Result) => Result;

/** What a job gets once the time is used up: enough for a rule that has nothing slow to do. */
const LEAST_MS = 50;

let runner: { script: Script; context: Context } | undefined;

/** Only a `node:vm` timeout can stop synchronous work, such as a regular expression that is backtracking. */
export function within<Result>(ms: number, limit: LimitName, job: () => Result): Result {
  runner ??= { script: new Script('job()'), context: createContext({}) };
  runner.context.job = job;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.ceil(ms) });
  } catch (error) {
    throw (error as { code?: string } | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new LimitError(limit) : error;
  } finally {
    runner.context.job = undefined;
  }
}

/** A timeout costs a thread, which a small check can do without. */
export const untimed: Runner = (job) => job();

/** Runs jobs that share a time limit. None gets over half of it, so that one slow rule doesn't stop the rest. */
export function sharedClock(ms: number = LIMITS.judgingMs): Runner {
  let left = ms;
  return (job) => {
    const start = performance.now();
    try {
      return within(Math.max(LEAST_MS, Math.min(left, ms / 2)), 'judgingMs', job);
    } finally {
      left -= performance.now() - start;
    }
  };
}
