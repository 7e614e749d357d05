import { fromRoot, startServer } from './cli.js';
import { closedPort } from './live.js';

export const reference = (name) => [
  process.execPath,
  fromRoot(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
];

/** Starts server-everything in one of its HTTP modes, and resolves to its origin. */
export async function serveEverything(mode) {
  const { port, origin } = new URL(await closedPort());
  const env = { PORT: port, NODE_OPTIONS: `--require ${JSON.stringify(fromRoot('test/support/loopback-only.cjs'))}` };
  await startServer([...reference('everything'), mode], { env, ready: /on port/ });
  return origin;
}
