import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { alarms, mcproof, run } from '../support/cli.js';
import { auth, collection, pairs, request } from '../support/collection.js';
import { scratchFolder } from '../support/scratch.js';

const SECRET = 'q8Zk2mPw7Lx9Rt4v';

function on(items, [action, ...flags], env) {
  const cwd = scratchFolder({ 'api.json': collection(items) });
  return mcproof(['collection', action, 'api.json', ...flags], { cwd, env });
}

async function reportOn(items, words, env) {
  const { code, stdout } = await on(items, [...words, '--json'], env);
  return { code, ...JSON.parse(stdout).servers[0] };
}

/** Answers 404 under /gone, and notes every request. */
async function startApi() {
  const seen = [];
  const server = createServer(({ method, url }, response) => {
    seen.push(`${method} ${url}`);
    response.writeHead(url.startsWith('/gone') ? 404 : 200).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { seen, url: `http://127.0.0.1:${server.address().port}` };
}

describe('lint', () => {
  const items = [
    request(),
    request({ name: 'Get team', url: '{{base}}/team' }),
    request({ name: 'Get org', description: '' }),
  ];

  it('exits with 1 on an error, and gives the share of clean tools', async () => {
    const report = await reportOn(items, ['lint']);
    expect(alarms(report)).toEqual(['collection/undefined-variable', 'collection/no-description']);
    expect(report).toMatchObject({
      code: 1,
      score: { value: null },
      collection: { requests: 3, readiness: { ready: 1, percent: 33 } },
    });
  });

  it('exits with 1 on a warning only under --strict', async () => {
    const env = { MCPROOF_VAR_base: 'https://api.test' };
    expect(await on(items, ['lint'], env)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('66% agent-ready'),
    });
    expect((await on(items, ['lint', '--strict'], env)).code).toBe(1);
    expect((await on(items, ['lint', '--strict', '--ignore', 'collection/no-description'], env)).code).toBe(0);
  });

  it('refuses to write its report over the collection', async () => {
    expect(await on(items, ['lint', '-o', 'api.json'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('overwritten'),
    });
  });
});

it.each([['lint', '-v'], ['lint', '--json'], ['tools'], ['check', '--json']])(
  '%s %s shows no credential',
  async (...words) => {
    const item = request({ url: `https://api.test/user?api_key=${SECRET}`, auth: auth('bearer', { token: SECRET }) });
    const { stdout, stderr } = await on(item, words);
    expect(stdout).toContain('get_user');
    expect(stdout + stderr).not.toContain(SECRET);
  },
);

describe('check', () => {
  const byId = (id) => ({
    host: ['api', 'test'],
    path: ['user', ':id'],
    variable: pairs({ id }),
    query: pairs({ full: '1' }),
  });
  const items = [
    request({ url: byId('7') }),
    request({ name: 'Get friend', url: byId('') }),
    request({ name: 'Get team', header: pairs({ 'X-Team': '{{team}}' }) }),
    request({ name: 'Get org', url: 'https://api.test/gone' }),
    request({ name: 'Reset user', url: 'https://api.test/reset' }),
    request({ name: 'Search users', method: 'POST' }),
  ];

  it('calls nothing unless asked', async () => {
    const api = await startApi();
    const report = await reportOn(items, ['check', '--base-url', api.url]);
    expect(report).toMatchObject({ code: 0, transport: 'stdio', listed: { tools: 6 }, activity: { calls: 0 } });
    expect(api.seen).toEqual([]);
  });

  it('calls each read-only tool once with its saved examples, and fails with a failed call', async () => {
    const api = await startApi();
    const report = await reportOn(items, ['check', '--base-url', api.url, '--call-readonly']);
    expect(api.seen).toEqual(['GET /user/7?full=1', 'GET /gone']);
    expect(report.code).toBe(1);
    expect(report.tools[0].calls).toMatchObject([{ request: { method: 'GET', status: 200, ms: expect.any(Number) } }]);
    expect(report.tools[1].skipReason).toMatch(/no saved example/);
    expect(report.findings.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([
      'get_team fails before anything is sent',
      'get_org fails with HTTP 404',
    ]);
  });

  it('shows a failed call beside the finding that predicted it', async () => {
    const api = await startApi();
    const { stdout } = await on(items, ['check', '--base-url', api.url, '--call-readonly']);
    expect(stdout).toMatch(/✔ get_user +200 .* GET http:\/\/127.0.0.1:\d+\/user\/7/);
    expect(stdout).toMatch(/✖ get_team .*not sent\n +predicted +needs \{\{team\}\}/);
  });

  it('gives a command that repeats the failed call alone', async () => {
    const api = await startApi();
    const cwd = scratchFolder({ 'my api.json': collection(items) });
    const words = ['collection', 'check', 'my api.json', '--base-url', api.url, '--call-readonly', '--json'];
    const [{ findings, activity }] = JSON.parse((await mcproof(words, { cwd })).stdout).servers;
    expect(activity.hosts).toEqual([new URL(api.url).host]);
    api.seen.length = 0;
    const { reproduce } = findings.find(({ subject }) => subject.name === 'get_org');
    expect((await run(['sh', '-c', reproduce], { cwd })).code).toBe(1);
    expect(api.seen).toEqual(['GET /gone']);
  });

  it('passes when every call works', async () => {
    const api = await startApi();
    const words = ['check', '--base-url', api.url, '--call-readonly', '--skip', 'get_org'];
    const report = await reportOn(items, words, { MCPROOF_VAR_team: 'red' });
    expect(report).toMatchObject({ code: 0, coverage: { toolsExercised: 2 } });
  });
});
