import type { CommandTarget } from '../../model/target.js';
import { readList } from '../../targets/list.js';
import { configSetOf } from '../config-flags.js';
import type { CheckFlags } from '../options.js';

/** The commands that `--config` or `--targets` would start. */
export async function listedCommands(flags: CheckFlags): Promise<CommandTarget[]> {
  const { targets, publicOnly } = flags;
  const entries = targets === undefined ? (await configSetOf(flags)).entries : await readList(targets, { publicOnly });
  return entries.flatMap(({ target }) => (target.kind === 'stdio' ? target : []));
}
