import { fileURLToPath } from 'node:url';
import { probeOptionsOf } from '../../src/cli/call-flags.js';
import { gather } from '../../src/probes/gather.js';
import { commandTarget } from '../../src/targets/command.js';
import { urlTarget } from '../../src/targets/url.js';
import { NOTE_TOOL } from '../servers/scripted.js';
import { listen, serveScript } from '../servers/scripted-http.js';

/** Source code for a value that may hold arrow functions. They can't close over anything. */
function sourceOf(value) {
  if (typeof value === 'function') return String(value);
  if (Array.isArray(value)) return `[${value.map(sourceOf)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `[${JSON.stringify(key)}]:${sourceOf(inner)}`)}}`;
}

export function scriptedCommand(script = {}) {
  return [process.execPath, fileURLToPath(new URL('../servers/scripted-stdio.js', import.meta.url)), sourceOf(script)];
}

/** Gathers evidence from a command (a list of words) or a URL. `flags` are the command line's, in camel case. */
export async function evidenceOf(commandOrUrl, { header = [], env = [], cwd, ...flags } = {}) {
  const target = Array.isArray(commandOrUrl)
    ? commandTarget(commandOrUrl, { env, cleanEnv: true, cwd })
    : urlTarget(commandOrUrl, header);
  const args = flags.args && JSON.stringify(flags.args);
  return gather(target, 'test server', await probeOptionsOf({ ...flags, args }));
}

// These return a function, so that a table of cases starts no server until its test runs.

export const overStdio = (script, flags) => () => evidenceOf(scriptedCommand(script), flags);

export const overHttp = (script, flags) => async () => {
  const server = await serveScript(script);
  return evidenceOf(server.url, flags).finally(server.close);
};

export const overSse = (script, flags) => overHttp({ ...script, sse: 'legacy' }, flags);

/** A server whose one tool, get_note, answers with this result or error. */
export const callingTool = (answer, { tool, eras, ...flags } = {}) =>
  overHttp({ eras, tools: [{ ...NOTE_TOOL, ...tool }], on: { 'tools/call': () => answer } }, flags);

export async function closedPort() {
  const { url, close } = await listen(() => {});
  close();
  return url;
}
