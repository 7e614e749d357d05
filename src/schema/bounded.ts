import { type Context, createContext, Script } from 'node:vm';
import { LIMITS, LimitError } from '../model/limits.js';
import { duration } from '../model/phrases.js';

export const TOO_LARGE = 'the schema is too large or too deeply nested to work through';

let runner: { script: Script; context: Context } | undefined;

/**
 * Runs work on a server's schema within the time limit. Only a `node:vm` timeout can stop a regular expression that
 * is backtracking, and one timeout around the whole job costs far less than one for each match.
 */
export function bounded<Result>(job: () => Result, onLimit: (reason: string) => Result): Result {
  runner ??= { script: new Script('job()'), context: createContext({}) };
  runner.context.job = job;
  try {
    return runner.script.runInContext(runner.context, { timeout: LIMITS.schemaMs });
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return onLimit(`the schema takes over ${duration(LIMITS.schemaMs)} to work through`);
    }
    // V8 reports an exhausted stack as a RangeError, and a pattern too big to run as a SyntaxError.
    if (error instanceof LimitError || error instanceof RangeError || error instanceof SyntaxError) {
      return onLimit(TOO_LARGE);
    }
    throw error;
  } finally {
    runner.context.job = undefined;
  }
}
