import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startStandIn } from '../servers/api-stand-in.js';
import { serve } from '../servers/api-stand-in-client.js';
import { DIGEST } from '../servers/api-stand-in-signatures.js';
import { checked, MCPROOF } from '../support/cli.js';
import { corpusPath, readCorpusJson } from '../support/corpus.js';

const ECHO = ['collections', 'echo-v2.postman_collection.json'];
let api;

beforeAll(async () => {
  const requests = (node) => node.item?.flatMap(requests) ?? [node.request];
  const blocks = requests(readCorpusJson(...ECHO)).map(({ auth }) => auth);
  const settings = (type) => blocks.find((auth) => auth?.type === type)[type];
  api = await startStandIn({ ...settings('digest'), consumerSecret: settings('oauth1').consumerSecret });
});

afterAll(() => api.close());

/** Calls the tool whose name matches. */
async function serveEcho(flags, env) {
  const { client, call, close } = await serve([corpusPath(...ECHO), '--base-url', api.url, ...flags], { env });
  onTestFinished(close);
  const { tools } = await client.listTools();
  return (pattern) => call(tools.find(({ name }) => pattern.test(name)).name);
}

test('digest, OAuth 1.0 and basic requests are signed correctly', async () => {
  const env = { MCPROOF_VAR_echo_digest_realm: DIGEST.realm, MCPROOF_VAR_echo_digest_nonce: DIGEST.nonce };
  const call = await serveEcho([], env);
  for (const name of [/digest.*success/, /verify_signature/, /basic_auth/]) {
    expect((await call(name)).text).toMatch(/^HTTP 200.*"authenticated":true/s);
  }
});

test('the digest chain works under --scripts', async () => {
  const call = await serveEcho(['--scripts']);
  expect((await call(/digest.*success/)).text).toContain('MCPROOF_VAR_echo_digest_nonce');
  expect((await call(/digest.*request/)).request.status).toBe(401);
  const from = api.seen.length;
  expect((await call(/digest.*success/)).request.status).toBe(200);
  // One request: the nonce came from the script, not from a second challenge.
  expect(api.seen).toHaveLength(from + 1);
});

test('our own check finds no error in the server', async () => {
  const server = [...MCPROOF, 'collection', 'serve', corpusPath(...ECHO), '--base-url', api.url];
  const { code, findings } = await checked(['--calls', 'none', '--', ...server]);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(code).toBe(0);
});
