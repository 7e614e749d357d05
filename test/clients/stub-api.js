// A model API that records each request and ends the turn at once, in the dialect that the path asks for.
import { text } from 'node:stream/consumers';
import { listen } from '../servers/scripted-http.js';

const named = (events) => events.map((each) => `event: ${each.type}\ndata: ${JSON.stringify(each)}\n\n`).join('');
const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

const OPENAI = named([
  { type: 'response.created', response: { id: 'r' } },
  {
    type: 'response.output_item.done',
    item: { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text: 'ok' }] },
  },
  { type: 'response.completed', response: { id: 'r', usage } },
]);

const ANTHROPIC = named([
  {
    type: 'message_start',
    message: { id: 'm', type: 'message', role: 'assistant', model: 'stub', content: [], usage },
  },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
  { type: 'message_stop' },
]);

const candidate = { content: { role: 'model', parts: [{ text: 'ok' }] }, finishReason: 'STOP' };
const GEMINI = `data: ${JSON.stringify({ candidates: [candidate] })}\n\n`;

const TURNS = [
  [/\/responses$/, OPENAI],
  [/\/messages$/, ANTHROPIC],
  [/:streamGenerateContent$/, GEMINI],
];

export async function stubApi() {
  const bodies = [];
  const { url, close } = await listen(async (request, response) => {
    const body = await text(request);
    const [, turn] = TURNS.find(([path]) => path.test(request.url.split('?')[0])) ?? [];
    if (request.method !== 'POST' || !turn) return response.writeHead(404).end();
    bodies.push(JSON.parse(body));
    return response.writeHead(200, { 'Content-Type': 'text/event-stream' }).end(turn);
  });
  return { url: new URL(url).origin, bodies, close };
}
