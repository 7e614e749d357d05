import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serveScript } from '../servers/scripted-http.js';
import { mcproof } from '../support/cli.js';
import { scriptedCommand } from '../support/live.js';
import { scratchFolder } from '../support/scratch.js';

/** Everything that a check with these arguments lets out, in each format. */
async function everyOutput(args, env) {
  const cwd = scratchFolder();
  const runs = [
    await mcproof(['--record', 'r.json', '--json', ...args], { cwd, env }),
    await mcproof(['-v', ...args], { cwd, env }),
  ];
  return [...runs.map(({ stdout, stderr }) => stdout + stderr), readFileSync(join(cwd, 'r.json'), 'utf8')];
}

it('replays to the same report, and exit code, without the server', async () => {
  const cwd = scratchFolder();
  const live = await mcproof(['demo', '--json', '--record', 'demo.json'], { cwd });
  const replayed = await mcproof(['--json', '--replay', 'demo.json'], { cwd });
  const judged = ({ code, stdout }) => ({ code, ...JSON.parse(stdout).servers[0], changes: [], comparison: null });
  expect(judged(replayed)).toEqual(judged(live));
});

it('keeps no result body', async () => {
  const outputs = await everyOutput(['--', ...scriptedCommand()]);
  expect(outputs[2]).toContain('get_note');
  expect(outputs.join()).not.toContain('Buy milk');
});

it('masks the variables and flags that a command was given', async () => {
  const script = {
    on: {
      'tools/call': () => {
        console.error(process.env.NOTES_TOKEN, process.env.DB_PASSWORD, process.argv.at(-1));
        process.exit(1);
      },
    },
  };
  const args = [
    '--env',
    'DB_PASSWORD=given secret one',
    '--',
    ...scriptedCommand(script),
    '--api-key',
    'flag-secret-two',
  ];
  for (const output of await everyOutput(args, { NOTES_TOKEN: 'inherited-secret-three' })) {
    expect(output).toContain('[masked] [masked] [masked]');
    expect(output).not.toMatch(/secret.(one|two|three)/);
  }
});

it("masks headers, and leaves out a URL's userinfo and query, which the request keeps", async () => {
  const server = await serveScript({
    http: ({ method }, response, { headers, url }) =>
      method === 'tools/call' && response.writeHead(500).end(`${headers['x-team']} ${headers.authorization} ${url}`),
  });
  onTestFinished(server.close);
  const url = `${server.url.replace('//', '//ann:secret-one@')}?api_key=secret-two`;
  const outputs = await everyOutput([url, '--header', 'X-Team: secret-three']);
  const basic = btoa('ann:secret-one');
  expect(server.requests[0]).toMatchObject({
    url: '/mcp?api_key=secret-two',
    headers: { authorization: `Basic ${basic}` },
  });
  expect(JSON.parse(outputs[0]).servers[0].target).toBe(server.url);
  expect(outputs.join()).not.toMatch(new RegExp(`secret-(one|two|three)|${basic}`));
});
