import { expect, it, onTestFinished } from 'vitest';
import { serveScript } from '../servers/scripted-http.js';
import { checked, mcproof, run } from '../support/cli.js';
import { tool } from '../support/evidence.js';
import { scriptedCommand } from '../support/live.js';
import { scratchFolder } from '../support/scratch.js';

const serious = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');

async function expectReproduced({ rule, reproduce }, options) {
  const { stdout, stderr } = await run(['sh', '-c', reproduce], options);
  expect(stdout, `${reproduce}\n${stderr}`).toContain(rule);
}

it("shows each of the demo's findings again when pasted into a shell", { timeout: 120_000 }, async () => {
  const findings = serious(JSON.parse((await mcproof(['demo', '--json'])).stdout).servers[0]);
  expect(findings.length).toBeGreaterThan(10);
  await Promise.all(findings.map((finding) => expectReproduced(finding)));
});

it('refers to credentials by variable, and calls only the tool at fault', async () => {
  const env = { NOTES_TOKEN: 'tok-8f3a9c2e71' };
  const server = await serveScript({
    tools: [tool(), tool({ name: 'get_tag' })],
    http: (_, response, { headers, url }) =>
      !(
        headers.authorization === `Bearer ${env.NOTES_TOKEN}` &&
        headers['x-team'] === 'blue' &&
        url.endsWith('key=k1')
      ) && response.writeHead(401).end(),
    on: { 'tools/call': (request, io) => (request.params.name === 'get_tag' ? { content: [] } : io.usual(request)) },
  });
  onTestFinished(server.close);
  const url = `${server.url}?key=k1`;
  const { findings } = await checked([url, '-H', `Authorization: Bearer ${env.NOTES_TOKEN}`, '-H', 'X-Team: blue'], {
    env,
  });
  expect(findings[0].reproduce).toMatch(/MCP_URL.*NOTES_TOKEN.*MCP_X_TEAM/);
  expect(findings[0].reproduce).not.toMatch(/8f3a9c|blue|k1/);

  server.requests.length = 0;
  await expectReproduced(findings[0], { env: { ...env, MCP_URL: url, MCP_X_TEAM: 'blue' } });
  expect(server.requests.map(({ message }) => message.params?.name)).not.toContain('get_note');
});

it("keeps a server's text from the shell, and a command's secrets from the report", async () => {
  const cwd = scratchFolder();
  const name = "get'; touch pwned; '$(touch pwned)\n";
  const script = {
    tools: [tool({ name })],
    on: {
      'tools/call': () =>
        process.env.API_KEY && process.argv.at(-1).length === 13 ? { content: [] } : process.exit(1),
    },
  };
  const args = ['--env', 'API_KEY=env-secret-1', '--args', JSON.stringify({ [name]: { id: "`touch pwned`'" } })];
  const [finding] = (await checked([...args, '--', ...scriptedCommand(script), '--token', 'flag-secret-1'], { cwd }))
    .findings;
  expect(finding.reproduce).not.toContain('secret-1');
  await expectReproduced(
    { ...finding, rule: 'call/empty-result' },
    { cwd, env: { API_KEY: 'env-secret-1', MCP_ARG_4: 'flag-secret-1' } },
  );
  expect((await run(['ls'], { cwd })).stdout).toBe('');
});
