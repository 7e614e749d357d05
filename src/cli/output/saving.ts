import { UsageError } from '../../model/usage-error.js';
import { heedSignals } from '../../wire/wait.js';

export type Save = () => Promise<void>;

/** A file that can't be written doesn't lose those after it. All that failed are then thrown as one error. */
export async function saveEach(saves: (Save | false)[], signal?: AbortSignal): Promise<void> {
  const problems: string[] = [];
  for (const save of saves.filter((each) => each !== false)) {
    await heedSignals(signal);
    await save().catch((error) => {
      if (!(error instanceof UsageError)) throw error;
      problems.push(error.message);
    });
  }
  if (problems.length > 0) throw new UsageError(problems.join('; '));
}
