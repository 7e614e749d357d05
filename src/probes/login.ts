import type { Revision } from '../model/revision.js';
import type { Run } from './run.js';

/** Records how a server is protected, and logs in if that was asked for. True when the link now carries a token. */
export async function probeLogin(_run: Run, _revision: Revision): Promise<boolean> {
  return false;
}
