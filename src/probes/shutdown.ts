import { StdioTransport } from '../wire/stdio.js';
import type { Conversation } from './conversation.js';

const EXIT_WAIT_MS = 5000;

/** Closes stdin, as a client does when it has finished, and watches what is left running. */
export async function probeShutdown({ run, session, isHealthy }: Conversation): Promise<void> {
  const { transport } = session;
  if (!(transport instanceof StdioTransport) || !isHealthy || run.halted) return;
  run.progress('Waiting for the server to exit');
  session.noteShutdown();
  const waitedMs = Math.min(run.options.timeoutMs, EXIT_WAIT_MS);
  const onEndOfInput = await transport.process.endInput(waitedMs, run.options.signal);
  const orphans = onEndOfInput ? await transport.process.orphans() : [];
  run.evidence.lifecycle.exit = { onEndOfInput, waitedMs, orphans };
}
