import { describe, expect, it, onTestFinished } from 'vitest';
import { serveScript } from '../servers/scripted-http.js';
import { mcproof } from '../support/cli.js';
import { tool } from '../support/evidence.js';

const labelled = (name, annotations, description = 'Does its one job for a note.') =>
  tool({ name, annotations, description });

const TOOLS = [
  labelled('get_note', { readOnlyHint: true }),
  labelled('get_merge_request', { readOnlyHint: true }),
  labelled('list_tags', undefined),
  labelled('get_report', undefined, 'Builds the report and sends it to the team by email.'),
  labelled('get_mail', undefined, 'Returns the oldest message and deletes it.'),
  labelled('get_token', { readOnlyHint: false }),
  labelled('get_flag', { readOnlyHint: 'true' }),
  labelled('create_note', { readOnlyHint: true }),
  labelled('get_titled', { readOnlyHint: true, title: 'Delete workspace' }),
  labelled('frobnicate', undefined),
  labelled('get_forecast', { readOnlyHint: true }, 'Returns the forecast. Costs $0.01 per call, paid by x402.'),
  labelled('delete_note', { readOnlyHint: true }),
  labelled('tidy', { destructiveHint: true }),
  labelled('get_both', { readOnlyHint: true, destructiveHint: true }),
  labelled('archive', { destructiveHint: false }, 'Permanently deletes old notes.'),
  labelled('twin', { readOnlyHint: true }),
  labelled('twin', { destructiveHint: true }),
];
const READ_ONLY = ['get_note', 'get_merge_request'];
const OWNER = [...READ_ONLY, 'list_tags'];
const ALL = [...OWNER, 'get_report', 'get_token', 'get_flag', 'create_note', 'frobnicate', 'get_forecast'];
const EVERY_NAME = [...new Set(TOOLS.map(({ name }) => name))];

/** Every message that the server received. */
async function messagesUnder(flags, script) {
  const server = await serveScript({ tools: TOOLS, ...script });
  onTestFinished(server.close);
  await mcproof([server.url, ...flags]);
  return server.requests.map(({ message }) => message);
}

function toolsCalled(messages) {
  const names = messages.filter(({ method }) => method === 'tools/call').map(({ params }) => params.name);
  return [...new Set(names)].filter((name) => EVERY_NAME.includes(name));
}

describe('which tools the server sees called', () => {
  it.each([
    [[], READ_ONLY],
    [['--owner'], OWNER],
    [['--calls', 'all'], ALL],
    [['--allow-destructive'], EVERY_NAME],
    [['--only', '*_note', '--only', 'tidy'], ['get_note']],
    [
      ['--calls', 'all', '--skip', 'get_*', '--skip', 'list_tags'],
      ['create_note', 'frobnicate'],
    ],
    [['--args', '{"delete_note": {}, "list_tags": {}}'], READ_ONLY],
    [['--calls', 'all', '--max-calls', '1'], ['list_tags']],
  ])('with %j', async (flags, expected) => {
    expect(toolsCalled(await messagesUnder(flags)).sort()).toEqual(expected.toSorted());
  });

  it('stops at a 429', async () => {
    const http = ({ method }, response) => method === 'tools/call' && response.writeHead(429).end();
    expect((await messagesUnder([], { http })).at(-1)).toMatchObject({ params: { name: 'get_note' } });
  });
});

it.each([[['--calls', 'none']], [['--look-only']], [['--no-call']]])(
  '%j sends only the handshake and lists',
  async (flags) => {
    const capabilities = { tools: {}, resources: {}, prompts: {}, logging: {}, completions: {} };
    const methods = (await messagesUnder(flags, { capabilities, eras: ['legacy', 'modern'] })).flatMap(
      ({ method }) => method ?? [],
    );
    expect(methods).toContain('tools/list');
    expect(methods.filter((method) => !/\/list$|^server\/discover$|initialized?$/.test(method))).toEqual([]);
  },
);

it('sends a reserved host in place of a default that names a real one', async () => {
  const inputSchema = { type: 'object', properties: { url: { type: 'string', default: 'https://api.github.com/x' } } };
  const messages = await messagesUnder([], { tools: [tool({ inputSchema })] });
  const [first] = messages.filter(({ method }) => method === 'tools/call');
  expect(new URL(first.params.arguments.url).hostname).toBe('example.com');
});

it('aims a tool that writes at no id that may exist, even when fuzzing', async () => {
  const properties = { id: { type: 'integer' }, force: { type: 'boolean' } };
  const tools = [
    tool({
      name: 'delete_note',
      annotations: { destructiveHint: true },
      inputSchema: { type: 'object', properties, required: ['id'] },
    }),
  ];
  const messages = await messagesUnder(['--allow-destructive', '--seed', '1'], { tools });
  const inputs = messages.filter(({ params }) => params?.name === 'delete_note').map(({ params }) => params.arguments);
  expect(new Set(inputs.map(({ id }) => id).filter(Number.isFinite))).toEqual(new Set([987654321]));
  expect(inputs).toContainEqual({ id: 987654321, force: true });
});
