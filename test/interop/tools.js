import { existsSync } from 'node:fs';
import { fromRoot } from '../support/cli.js';

/** A program or file that scripts/set-up-interop.sh installs. */
export function interopTool(path) {
  const full = fromRoot(`.interop/${path}`);
  if (!existsSync(full)) throw new Error(`${full} is missing. Run scripts/set-up-interop.sh first.`);
  return full;
}
