import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { serveScript } from '../servers/scripted-http.js';

export const BROKEN = { tools: [{ name: 'broken', inputSchema: { type: 'objec' } }] };

export async function served(script) {
  const server = await serveScript(script);
  onTestFinished(server.close);
  return server;
}

export const listOf = (...lines) =>
  lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n');

export const resultFiles = (folder) =>
  readdirSync(folder)
    .filter((name) => /^\w{24}\.json$/.test(name))
    .map((name) => join(folder, name));
