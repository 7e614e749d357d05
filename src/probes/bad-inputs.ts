import type { Call } from '../model/calls.js';
import { dig } from '../model/json.js';
import { badInputs } from '../schema/bad-inputs.js';
import type { AllowedTool } from './call-plan.js';
import type { Caller } from './caller.js';

/** Sends each kind of invalid input to one tool, starting from its good call, and stops at the first crash or hang. */
export async function sendBadInputs(caller: Caller, tool: AllowedTool, good: Call): Promise<void> {
  const { badCalls } = caller.conversation.run.evidence;
  for (const { arguments: input, ...flaw } of badInputs(dig(tool.definition, 'inputSchema') ?? null, good.arguments)) {
    const made = await caller.call(tool, input, good.origin, 'bad');
    if (!made) return;
    badCalls.push({ ...made.call, flaw });
    if (['exit', 'network', 'timeout'].includes(made.call.outcome.kind) || made.call.thenEnded) return;
  }
}
