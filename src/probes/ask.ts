import type { JsonObject } from '../model/json.js';
import type { RequestOptions } from '../wire/session.js';
import type { Conversation } from './conversation.js';

/** A request that takes a server no work. Undefined when it could not be sent, or met a limit. */
export async function ask(conversation: Conversation, method: string, params?: JsonObject, options?: RequestOptions) {
  const reply = await conversation.request(method, params, { timeoutMs: conversation.promptAnswerMs, ...options });
  if (!reply || conversation.run.cutShort(reply, 'the protocol probes', ['connects'])) return undefined;
  // These probes judge only the kind of answer, and a large body would be held while the next one is parsed.
  return reply.kind === 'result' ? { ...reply, result: {} } : reply;
}
