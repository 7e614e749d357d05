// A well-behaved server on the official SDK. Usage: node sdk.js stdio|http both|legacy|modern [START_DELAY_MS]
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const [transport, eras, delay = 0] = process.argv.slice(2);
const notes = new Map([['n1', 'Buy milk']]);
const annotations = { readOnlyHint: true, openWorldHint: false };
const text = (value) => ({ content: [{ type: 'text', text: value }] });

function notesServer() {
  const server = new McpServer({ name: 'notes', version: '1.0.0' });
  server.registerTool(
    'list_notes',
    {
      description: 'Lists the id of every note.',
      annotations,
      outputSchema: z.object({ notes: z.array(z.object({ id: z.string() })) }),
    },
    () => {
      const structuredContent = { notes: [...notes.keys()].map((id) => ({ id })) };
      return { ...text(JSON.stringify(structuredContent)), structuredContent };
    },
  );
  server.registerTool(
    'get_note',
    {
      description: 'Returns the text of one note.',
      annotations,
      inputSchema: z.object({ id: z.string().describe('From list_notes.') }),
    },
    ({ id }) => (notes.has(id) ? text(notes.get(id)) : { ...text(`No note with the id ${id}.`), isError: true }),
  );
  server.registerTool(
    'get_usage',
    {
      description: 'Says how much storage a region uses.',
      annotations,
      inputSchema: z.object({ region: z.string().meta({ description: 'A region.', 'x-mcp-header': 'Region' }) }),
    },
    ({ region }) => text(`${region}: 1 kB`),
  );
  server.registerResource('readme', 'notes://readme', { description: 'How notes are kept.' }, (uri) => ({
    contents: [{ uri: uri.href, text: 'Notes are plain text.' }],
  }));
  server.registerPrompt('summarise', { description: 'Asks for a summary of the notes.' }, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: 'Summarise my notes.' } }],
  }));
  return server;
}

async function serveLegacyRequest(request) {
  const stateless = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await notesServer().connect(stateless);
  return stateless.handleRequest(request);
}

await sleep(Number(delay));
const options = eras === 'modern' ? { legacy: 'reject' } : {};
if (transport === 'http') {
  const handler = eras === 'legacy' ? { fetch: serveLegacyRequest } : createMcpHandler(notesServer, options);
  const listener = createServer((request, response) =>
    request.headers.origin ? response.writeHead(403).end() : toNodeHandler(handler)(request, response),
  ).listen(0, '127.0.0.1', () => {
    console.log(`http://127.0.0.1:${listener.address().port}/mcp`);
  });
} else if (eras === 'legacy') await notesServer().connect(new StdioServerTransport());
else serveStdio(notesServer, options);
