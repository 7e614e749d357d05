import { UsageError } from '../../model/usage-error.js';
import { heedSignals } from '../../wire/wait.js';
import { tell } from './terminal.js';

export type Save = () => Promise<void>;

/**
 * An output that can't be made or written doesn't lose those after it. The files that failed are then thrown as one
 * error, unless a fault of ours is thrown instead.
 */
export async function saveEach(saves: (Save | false)[], signal?: AbortSignal): Promise<void> {
  const problems: string[] = [];
  const faults: unknown[] = [];
  for (const save of saves.filter((each) => each !== false)) {
    await heedSignals(signal);
    try {
      await save();
    } catch (error) {
      if (error instanceof UsageError) problems.push(error.message);
      else faults.push(error);
    }
  }
  if (faults.length > 0) {
    if (!signal?.aborted) for (const problem of problems) tell(problem);
    throw faults[0];
  }
  if (problems.length > 0) throw new UsageError(problems.join('; '));
}
