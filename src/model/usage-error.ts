/** A wrong option or an unusable input file. The message is one line that names the cause. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
