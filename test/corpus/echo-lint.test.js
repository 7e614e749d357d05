import { expect, it } from 'vitest';
import { mcproof } from '../support/cli.js';
import { corpusPath } from '../support/corpus.js';

it("the lint finds the Echo collection's known faults", async () => {
  const file = corpusPath('collections', 'echo-v2.postman_collection.json');
  const { code, stdout } = await mcproof(['collection', 'lint', file, '--json']);
  const [{ findings, collection }] = JSON.parse(stdout).servers;
  const of = (rule) => findings.filter((finding) => finding.rule === `collection/${rule}`);
  const names = (some) => some.map(({ subject }) => subject.name);
  const withBody = names(of('body-on-get'));
  const withSecret = names(of('literal-credential').filter(({ message }) => message.includes('client_secret')));

  expect([code, collection.requests]).toEqual([0, 22]);
  expect(names(of('get-that-writes'))).toEqual(['cookies_set_cookies', 'cookies_delete_cookies']);
  expect(withBody).toHaveLength(8);
  expect(withBody.filter((name) => withSecret.includes(name))).toHaveLength(6);
  expect(of('script-set-variable')).toMatchObject([
    { message: expect.stringMatching(/success needs.*echo_digest_realm.*echo_digest_nonce.*DigestAuth Request/) },
  ]);
  const { tools } = JSON.parse((await mcproof(['collection', 'tools', file, '--read-only'])).stdout);
  expect(tools).toHaveLength(15);
});
