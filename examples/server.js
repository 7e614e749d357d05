// A small, well-behaved server on the official SDK, to try mcproof on.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const notes = new Map([['n1', 'Buy milk']]);
const annotations = { readOnlyHint: true, openWorldHint: false };
const text = (value) => ({ content: [{ type: 'text', text: value }] });

serveStdio(() => {
  const server = new McpServer({ name: 'notes', version: '1.0.0' });
  server.registerTool('list_notes', { description: 'Lists the id of every note.', annotations }, () =>
    text(JSON.stringify({ notes: [...notes.keys()].map((id) => ({ id })) })),
  );
  const inputSchema = z.object({ id: z.string().describe('An id from list_notes.') });
  server.registerTool(
    'get_note',
    { description: 'Returns the text of one note.', annotations, inputSchema },
    ({ id }) =>
      notes.has(id) ? text(notes.get(id)) : { ...text(`There is no note with the id ${id}.`), isError: true },
  );
  return server;
});
