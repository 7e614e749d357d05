import { ABSENT_TOOL, type Conduct } from '../model/connection.js';
import type { JsonObject } from '../model/json.js';
import { NEWEST_LEGACY_REVISION } from '../model/revision.js';
import { ask } from './ask.js';
import type { Conversation } from './conversation.js';
import { answerOf } from './run.js';
import { mayCallAbsentTool } from './unknown-names.js';

const FUTURE_VERSION = '2099-01-01';

export async function sendWrongHeaders(conversation: Conversation, method: string): Promise<Conduct['wrongHeaders']> {
  const { run } = conversation;
  const trials: [string, JsonObject | undefined, string, string | null][] = [
    [method, undefined, 'Mcp-Method', null],
    [method, undefined, 'Mcp-Method', 'server/discover'],
    [method, undefined, 'MCP-Protocol-Version', NEWEST_LEGACY_REVISION],
  ];
  // Both names are of tools that don't exist, so nothing runs whichever of them the server believes.
  if (mayCallAbsentTool(conversation)) {
    trials.push(['tools/call', { name: ABSENT_TOOL, arguments: {} }, 'Mcp-Name', `${ABSENT_TOOL}_either`]);
  }
  const answers: Conduct['wrongHeaders'] = [];
  for (const [trialMethod, params, header, value] of trials) {
    const options = { headers: { [header]: value }, mayBeRefused: true };
    const reply = await run.offTheRecord(() => ask(conversation, trialMethod, params, options));
    if (reply) answers.push({ header, wrong: value === null ? 'missing' : 'different', answer: answerOf(reply) });
  }
  return answers;
}

export async function askInFutureVersion(
  conversation: Conversation,
  method: string,
): Promise<Conduct['futureVersion']> {
  const params = { _meta: { 'io.modelcontextprotocol/protocolVersion': FUTURE_VERSION } };
  const options = { headers: { 'MCP-Protocol-Version': FUTURE_VERSION }, mayBeRefused: true };
  const reply = await conversation.run.offTheRecord(() => ask(conversation, method, params, options));
  return reply && answerOf(reply);
}
