import type { CallLevel } from '../model/options.js';
import type { SharedOptions } from '../model/settings.js';

/** The command line's options in camelCase. Give exactly one of `url`, `command`, `manifest` and `replay`. */
export interface CheckOptions extends SharedOptions {
  /** A Streamable HTTP or HTTP+SSE server. */
  url?: string | URL;
  /** The path of evidence saved by `record`. */
  replay?: string;
  /** Calls nothing, and fills in `installAdvice`. */
  beforeInstall?: boolean;
  /** Calls destructive tools too. Implies `calls: 'all'`. */
  allowDestructive?: boolean;
  /** Which tools to call, `read-only` by default. Calls are real. */
  calls?: CallLevel;
  /** Where to save the masked evidence, for `replay`. */
  record?: string;
  /** Where to save the valid arguments that failed, for `args`. */
  saveFailures?: string;
  /** Compares with the last run and saves this one. Off unless this or `historyDir` is given. */
  history?: boolean;
  historyDir?: string;
  /** Ends the check. The promise rejects with the signal's reason once the server's processes have gone. */
  signal?: AbortSignal;
  /** Told what the check is doing, in words meant for people. If it throws, the check ends with that error. */
  onProgress?: (activity: string) => void;
}
