import type { Call } from '../model/calls.js';
import type { Failure } from '../model/exchange.js';
import { dig, stringAt } from '../model/json.js';
import { faultsOf } from '../rules/faults.js';
import { checkGivenArguments, type PlannedCall, planCalls, toolsByName } from './call-plan.js';
import { matchesGlob } from './call-policy.js';
import type { Conversation } from './conversation.js';
import { digestResult } from './digest.js';
import { failureOf } from './run.js';

const PING_MS = 1000;

async function call(conversation: Conversation, { definition, ...planned }: PlannedCall): Promise<Call | undefined> {
  const { run, listing } = conversation;
  if (run.evidence.calls.length >= run.options.maxCalls) {
    run.noteLimit('maxCalls', 'the tool calls', ['good-inputs']);
    return undefined;
  }
  run.progress(`Calling ${planned.tool}`);
  const params = { name: planned.tool, arguments: planned.arguments };
  const reply = await conversation.request('tools/call', params, {
    inputSchema: dig(definition, 'inputSchema'),
    purpose: stringAt(definition, 'description'),
  });
  if (!reply) {
    run.noteLimit(run.halted ?? 'serverGone', 'the tool calls', ['good-inputs']);
    return undefined;
  }
  const isTooLarge = reply.kind === 'limit' && reply.limit.startsWith('message');
  run.cutShort(reply, isTooLarge ? `the call of ${planned.tool}` : 'the tool calls', ['good-inputs']);
  const outcome = reply.kind === 'result' ? digestResult(listing.revision, definition, reply.result) : failureOf(reply);
  const failed = outcome.kind === 'error' || (outcome.kind === 'result' && outcome.errorText !== null);
  const asked = faultsOf(run.evidence, 'server-request').find(({ during }) => during?.name === planned.tool);
  // A tool that asked for something and was refused has had no chance to work.
  return {
    ...planned,
    ms: reply.ms,
    outcome: failed && asked ? { kind: 'needs-client', needs: asked.method } : outcome,
  };
}

/** Whether the server answered a request that takes no work, with an error or not. */
async function ping(conversation: Conversation): Promise<boolean> {
  const options = { timeoutMs: Math.min(conversation.promptAnswerMs, PING_MS), mayBeRefused: true };
  const reply = await conversation.request(conversation.pingMethod, undefined, options);
  return reply?.kind === 'result' || reply?.kind === 'error';
}

/** An error thrown just after a reply ends the process during the next call. A ping between them finds the right tool. */
async function endAfterReply(conversation: Conversation): Promise<Failure | undefined> {
  await ping(conversation);
  return conversation.session.ended;
}

/** Work that an earlier call left running can end the process too. A tool that only reads is safe to try again, alone. */
async function confirmCrash(conversation: Conversation, planned: PlannedCall, crashed: Call): Promise<void> {
  if (dig(planned.definition, 'annotations', 'readOnlyHint') !== true) return;
  const again = await call(conversation, planned);
  if (!again || again.outcome.kind === 'exit') return;
  crashed.unconfirmed = true;
  conversation.run.evidence.calls.push(again);
}

/** Calls each tool that may be called, one at a time, and notes why each other one was not. */
export async function callTools(conversation: Conversation): Promise<void> {
  const { run, listing, isModern } = conversation;
  const { evidence, options } = run;
  const tools = toolsByName(listing.lists.tools?.items ?? []);
  checkGivenArguments(tools, options.args, !listing.lists.tools?.stop);
  const names = [...tools.keys()];
  evidence.idleGlobs = [...options.only, ...options.skip].filter(
    (glob) => !names.some((name) => matchesGlob(name, glob)),
  );
  let isWatched: boolean | undefined;

  for (const [tool, definitions] of tools) {
    const plan = planCalls(tool, definitions, options, isModern && run.link !== undefined);
    if (!Array.isArray(plan)) {
      evidence.skips.push(plan);
      continue;
    }
    isWatched ??= !run.link && (await ping(conversation));
    for (const [index, planned] of plan.entries()) {
      const made = await call(conversation, planned);
      if (!made && index === 0) evidence.skips.push({ tool, reason: 'stopped' });
      if (!made) break;
      const previous = evidence.calls.at(-1);
      evidence.calls.push(made);
      if (made.outcome.kind === 'exit' && previous?.outcome.kind === 'result')
        await confirmCrash(conversation, planned, made);
      if (isWatched && conversation.isHealthy) made.thenEnded = await endAfterReply(conversation);
    }
  }
}
