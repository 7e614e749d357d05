import { stringAt } from '../model/json.js';
import { askToInitialize, initialize } from '../wire/handshake.js';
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
  const options = { timeoutMs: conversation.promptAnswerMs, mayBeRefused: true };
  const reply = await run.offTheRecord(async () =>
    run.link
      ? initialize(await run.open(), INVENTED_VERSION, options)
      : askToInitialize(conversation.session, INVENTED_VERSION, options),
  );
  const answer =
    reply.kind === 'result'
      ? { kind: 'version' as const, version: stringAt(reply.result, 'protocolVersion') ?? null }
      : failureOf(reply);
  listing.conduct.inventedVersion = { asked: INVENTED_VERSION, answer };
}
