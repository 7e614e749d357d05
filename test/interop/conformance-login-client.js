// What the conformance suite runs for its auth scenarios: the built command line, with this script as the browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env;
const url = process.argv.at(-1);
const { client_id: givenId, client_secret: secret } = JSON.parse(context);
const clientId = scenario === 'auth/basic-cimd' ? 'https://conformance-test.local/client-metadata.json' : givenId;

/** A user knows which issuer their client belongs to. The suite doesn't say, so this asks the server. */
async function clientFlags() {
  if (!clientId) return [];
  const metadata = await (await fetch(new URL('/.well-known/oauth-protected-resource/mcp', url))).json();
  const secretFlags = secret ? ['--client-secret-env', 'CLIENT_SECRET'] : [];
  return ['--client-id', clientId, '--issuer', metadata.authorization_servers[0], ...secretFlags];
}

const bin = fileURLToPath(new URL('../../dist/mcproof.js', import.meta.url));
const grant = scenario.includes('client-credentials') ? '--client-credentials' : '--oauth';
const args = [bin, url, '--json', '--no-history', '--calls', 'all', grant, ...(await clientFlags())];
const child = spawn(process.execPath, args, { env: { ...process.env, CLIENT_SECRET: secret } });
createInterface({ input: child.stderr }).on('line', (line) =>
  /^http:/.test(line) ? fetch(line) : console.error(line),
);
const [report] = await Promise.all([text(child.stdout), once(child, 'close')]);
console.log(report);
// The scenarios' servers are stubs with faults of their own, so what counts is whether the login led to a tool call.
process.exitCode = JSON.parse(report).servers[0].coverage.toolsCalled > 0 ? 0 : 1;
