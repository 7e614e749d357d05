// The official client, on a copy of `mcproof collection serve`.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { MCPROOF } from '../support/cli.js';

export const ERAS = { legacy: 'legacy', modern: { pin: '2026-07-28' } };

export async function connect(transport, mode = ERAS.legacy) {
  const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } });
  await client.connect(transport);
  const call = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    return { ...result, text: result.content[0].text, request: result._meta?.['mcproof/request'] };
  };
  return { client, call, close: () => client.close() };
}

export function serve(words, { env, mode, program = MCPROOF[1] } = {}) {
  const args = [program, 'collection', 'serve', ...words];
  return connect(new StdioClientTransport({ command: process.execPath, args, env }), mode);
}
