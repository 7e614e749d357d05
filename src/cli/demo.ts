import { fileURLToPath } from 'node:url';
import { commandTarget } from '../targets/command.js';
import { probeOptionsOf } from './call-flags.js';
import { checkAndReport } from './check.js';
import type { ReportFlags } from './options.js';
import type { Invocation } from './program.js';

/** One of its tools hangs, and nobody should wait half a minute to see that. */
const DEMO_TIMEOUT_SECONDS = 2;

export async function runDemo(flags: ReportFlags, { signal }: Invocation): Promise<number> {
  const server = fileURLToPath(new URL('./demo-server.js', import.meta.url));
  const target = commandTarget([process.execPath, server], { env: [], cleanEnv: true });
  const options = await probeOptionsOf({ timeout: DEMO_TIMEOUT_SECONDS });
  return checkAndReport(target, { ...options, signal }, flags);
}
