import type { ApiRequest } from '../model/calls.js';
import { dig, type Json, stringAt } from '../model/json.js';
import type { AllowedTool } from './call-plan.js';
import type { Caller } from './caller.js';

function requestOf(result: Json | undefined): ApiRequest {
  const sent = dig(result, '_meta', 'mcproof/request');
  const numberAt = (key: string) => (typeof dig(sent, key) === 'number' ? Number(dig(sent, key)) : null);
  const [method, url] = [stringAt(sent, 'method') ?? null, stringAt(sent, 'url') ?? null];
  return { method, url, status: numberAt('status'), ms: numberAt('ms') };
}

/** In the collection's order, since one request's script may set what a later one needs. */
export async function callSavedExamples(caller: Caller, tools: AllowedTool[]): Promise<void> {
  const { evidence } = caller.conversation.run;
  for (const tool of tools) {
    const made = await caller.call(tool, tool.inputs[0] ?? {}, 'given', 'good');
    if (made) evidence.calls.push({ ...made.call, request: requestOf(made.result) });
    else evidence.skips.push({ tool: tool.name, reason: 'stopped' });
  }
}
