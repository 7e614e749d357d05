import { fileURLToPath } from 'node:url';
import { checkServer } from '../check/check-server.js';
import { commandTarget } from '../targets/command.js';
import { probeOptionsOf } from './call-flags.js';
import { checkAndReport } from './check.js';
import { judgingOptionsOf } from './check-options.js';
import type { ReportFlags } from './options.js';
import type { Invocation } from './program.js';

/** One of its tools hangs, and nobody should wait half a minute to see that. */
const DEMO_TIMEOUT_SECONDS = 2;

function demoServer(...args: string[]) {
  const server = fileURLToPath(new URL('./demo-server.js', import.meta.url));
  return commandTarget([process.execPath, server, ...args], { env: [], cleanEnv: true });
}

export async function runDemo(
  flags: ReportFlags & { beforeInstall?: boolean },
  { signal }: Invocation,
): Promise<number> {
  const { beforeInstall } = flags;
  const options = { ...(await probeOptionsOf({ timeout: DEMO_TIMEOUT_SECONDS, beforeInstall })), signal };
  // An earlier release of the server stands in for the history, so that there is a change to show.
  const earlier = await checkServer(demoServer('earlier'), { ...options, calls: 'none', ignore: [] });
  const previous = earlier.snapshot && { ...earlier.snapshot, checks: {} };
  return checkAndReport(demoServer(), { ...options, ...judgingOptionsOf(flags), beforeInstall, previous }, flags);
}
