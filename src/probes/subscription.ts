import { dig } from '../model/json.js';
import { within } from '../wire/wait.js';
import type { Conversation } from './conversation.js';

const ACKNOWLEDGEMENT_MS = 3000;

/** A modern server must acknowledge a subscription at once and then keep the stream open, which shows up a buffer. */
export async function probeStreaming({ run, listing, session }: Conversation): Promise<void> {
  if (!run.link || run.halted || run.options.calls === 'none' || !dig(listing.capabilities, 'tools', 'listChanged'))
    return;
  const giveUp = new AbortController();
  const heard = session.nextMessage();
  const params = { notifications: { toolsListChanged: true } };
  const reply = session.request('subscriptions/listen', params, { giveUp: giveUp.signal, mayBeRefused: true });
  const waitedMs = Math.min(run.options.timeoutMs, ACKNOWLEDGEMENT_MS);
  const answer = await within(
    waitedMs,
    Promise.race([heard.then(() => true), reply.then(({ kind }) => kind !== 'timeout')]),
  );
  giveUp.abort();
  await reply;
  if (!answer) run.evidence.deployment.stall ??= { request: 'subscriptions/listen', waitedMs, cause: 'unknown' };
}
