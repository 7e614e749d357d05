import { stringAt } from '../model/json.js';
import { askToInitialize } from '../wire/handshake.js';
import type { Conversation } from './conversation.js';
import { failureOf } from './run.js';

/** A date between two real revisions, so that no server can have implemented it. */
const INVENTED_VERSION = '2026-01-01';

/**
 * Asks a legacy server for a version that doesn't exist. Over stdio the running process is asked again, which saves a
 * start; one that refuses a second `initialize` is then left unjudged.
 */
export async function probeInventedVersion(conversation: Conversation): Promise<void> {
  const { run, listing } = conversation;
  if (run.halted || (!run.link && !conversation.isHealthy)) return;
  const reply = await run.offTheRecord(async () => {
    const session = run.link ? await run.open() : conversation.session;
    return askToInitialize(session, INVENTED_VERSION, { timeoutMs: conversation.promptAnswerMs, mayBeRefused: true });
  });
  const answer =
    reply.kind === 'result'
      ? { kind: 'version' as const, version: stringAt(reply.result, 'protocolVersion') ?? null }
      : failureOf(reply);
  listing.conduct.inventedVersion = { asked: INVENTED_VERSION, answer };
}
