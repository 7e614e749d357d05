import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveScript } from '../servers/scripted-http.js';
import { checked, mcproof } from '../support/cli.js';
import { tool } from '../support/evidence.js';
import { scratchFolder } from '../support/scratch.js';
import { taking } from '../support/snapshots.js';

const REWORDED = tool({ description: 'Returns the whole text of one note, given its id.' });
const NEW_INPUT = tool(
  taking({ id: tool().inputSchema.properties.id, cc: { type: 'string', description: 'A copy.' } }),
);
const BROKEN = tool({ name: 'get_tag', inputSchema: { type: 'object', properties: { a: { $ref: '#/nowhere' } } } });

/** A server at one URL whose tools the test replaces between runs, and a folder to run in. */
async function changingServer() {
  let served = [];
  const server = await serveScript({
    on: { 'tools/list': () => (served ? { tools: served } : { error: { code: -32603, message: 'Down' } }) },
  });
  onTestFinished(server.close);
  const cwd = scratchFolder();
  const check = (tools, ...flags) => {
    served = tools;
    return checked([server.url, '--look-only', ...flags], { cwd });
  };
  return { check, cwd, url: server.url, read: (file) => readFileSync(join(cwd, file), 'utf8') };
}

const rulesOf = ({ changes }) => changes.map(({ rule }) => rule);
const historyFiles = (cwd) =>
  readdirSync(join(cwd, '.mcproof'), { recursive: true })
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(cwd, '.mcproof', name));

describe('history', () => {
  it('shows a change once, behaviour first, and keeps it for later', async () => {
    const { check, cwd } = await changingServer();
    expect((await check([tool(), tool({ name: 'get_old' })])).comparison.with).toBe('nothing');
    const changed = { ...NEW_INPUT, description: REWORDED.description };
    expect(rulesOf(await check([changed]))).toEqual(['drift/input-changed', 'drift/item-removed', 'drift/reworded']);
    expect(await check([changed])).toMatchObject({ changes: [], comparison: { with: 'history' } });
    expect((await mcproof(['history'], { cwd })).stdout).toMatch(
      /cc was added.*\+ description: Returns the whole text/s,
    );
  });

  it('ignores itself in git, and is not written under --no-history', async () => {
    const { check, cwd } = await changingServer();
    await check([tool()], '--no-history');
    expect(readdirSync(cwd)).toEqual([]);
    await check([tool()]);
    execFileSync('git', ['init', '--quiet'], { cwd });
    expect([
      historyFiles(cwd).length,
      execFileSync('git', ['status', '--porcelain'], { cwd, encoding: 'utf8' }),
    ]).toEqual([1, '']);
  });

  it("doesn't hide the user's own files from git", async () => {
    const { check, cwd } = await changingServer();
    writeFileSync(join(cwd, 'mine.txt'), '');
    await check([tool()], '--history-dir', '.');
    execFileSync('git', ['init', '--quiet'], { cwd });
    expect(execFileSync('git', ['status', '--porcelain'], { cwd, encoding: 'utf8' })).toBe('?? mine.txt\n');
  });

  it('keeps targets apart by their query, but not by a renewed token', async () => {
    const { check, cwd, url } = await changingServer();
    await check([tool()], '--header', 'Authorization: Bearer one');
    expect((await check([tool()], '--header', 'Authorization: Bearer two')).comparison.with).toBe('history');
    expect((await checked([`${url}?team=b`, '--header', 'Authorization: Bearer two'], { cwd })).comparison.with).toBe(
      'nothing',
    );
  });

  it('takes a failed list for no change of tools, then or afterwards', async () => {
    const { check } = await changingServer();
    await check([tool()]);
    expect(rulesOf(await check(null))).toEqual(['drift/score-dropped']);
    expect(rulesOf(await check([tool()]))).toEqual([]);
  });

  it.each([
    ['damaged', '{"format": "mcproof-snap', /not valid JSON/],
    ['newer', '{"format": "mcproof-snapshot", "formatVersion": 9}', /format version 9/],
  ])('says so and leaves a %s file as it is', async (_, content, message) => {
    const { check, cwd } = await changingServer();
    await check([tool()]);
    const [file] = historyFiles(cwd);
    writeFileSync(file, content);
    expect((await check([REWORDED])).limitations.join()).toMatch(message);
    expect([readFileSync(file, 'utf8'), historyFiles(cwd).length]).toEqual([content, 2]);
  });

  it('loses nothing when runs overlap', async () => {
    const { check, cwd } = await changingServer();
    await check([tool()]);
    await Promise.all([1, 2, 3].map(() => check([REWORDED])));
    const { stdout, stderr } = await mcproof(['history', '--json'], { cwd });
    const { entries } = JSON.parse(stdout).servers[0];
    expect([stderr, rulesOf(entries.at(-1)), rulesOf(entries.at(-2))]).toEqual(['', [], ['drift/reworded']]);
  });
});

describe('a baseline', () => {
  const BOTH = ['--baseline', 'base.json', '--save-baseline', 'base.json'];

  it('is the same file for the same server, whatever the order', async () => {
    const { check, read } = await changingServer();
    const reversed = Object.fromEntries(Object.entries(tool()).reverse());
    await check([tool(), BROKEN], '--save-baseline', 'a.json');
    await check([BROKEN, reversed], '--save-baseline', 'b.json');
    expect(read('b.json')).toBe(read('a.json'));
  });

  it('is created by a first run, lets its known errors pass, and survives a failing run', async () => {
    const { check, read } = await changingServer();
    expect((await check([tool(), BROKEN], ...BOTH)).code).toBe(0);
    expect((await check([tool(), BROKEN], ...BOTH)).code).toBe(0);
    const saved = read('base.json');
    const worse = await check([tool(), BROKEN, { ...BROKEN, name: 'get_more' }], ...BOTH);
    expect([worse.code, worse.comparison.newErrors.length, read('base.json')]).toEqual([1, 1, saved]);
  });

  it.each([
    ['rewording', [REWORDED], [0, 0, 1]],
    ['a new tool', [tool(), tool({ name: 'get_tag' })], [0, 0, 1]],
    ['a new input', [NEW_INPUT], [0, 1, 1]],
    ['a renamed tool', [tool({ name: 'get_memo' })], [0, 1, 1]],
    ['a lower score', [tool({ description: undefined })], [1, 1, 1]],
    ['no change', [tool()], [0, 0, 0]],
  ])('gates on %s', async (_, tools, codes) => {
    const { check } = await changingServer();
    await check([tool()], '--save-baseline', 'base.json');
    const gates = [[], ['--fail-on-tool-change'], ['--fail-on-any-change']];
    const reports = await Promise.all(gates.map((gate) => check(tools, '--baseline', 'base.json', ...gate)));
    expect(reports.map(({ code }) => code)).toEqual(codes);
  });

  it('keeps the checks that a later run left out, and is not met when every tool stops working', async () => {
    let isDown = false;
    const down = { content: [{ type: 'text', text: 'connect ECONNREFUSED' }], isError: true };
    const server = await serveScript({ on: { 'tools/call': (request, io) => (isDown ? down : io.usual(request)) } });
    onTestFinished(server.close);
    const cwd = scratchFolder();
    await mcproof([server.url, ...BOTH], { cwd });
    await mcproof([server.url, '--look-only', ...BOTH], { cwd });
    isDown = true;
    expect((await mcproof([server.url, ...BOTH], { cwd })).code).toBe(3);
  });

  it('is not created from a server that does not start, which still fails', async () => {
    const cwd = scratchFolder();
    const { code } = await mcproof([...BOTH, '--', 'sh', '-c', 'exit 1'], { cwd });
    expect([code, existsSync(join(cwd, 'base.json'))]).toEqual([1, false]);
  });

  it('never replaces a file that is not a baseline', async () => {
    const cwd = scratchFolder({ 'package.json': { name: 'mine' }, 't.json': [tool()] });
    const { code, stderr } = await mcproof(['--manifest', 't.json', '--save-baseline', 'package.json'], { cwd });
    expect([code, stderr, readFileSync(join(cwd, 'package.json'), 'utf8')]).toEqual([
      2,
      expect.stringMatching(/not a baseline/),
      '{"name":"mine"}',
    ]);
  });
});

it('diff compares a baseline, a recording and a manifest with each other', async () => {
  const { check, cwd } = await changingServer();
  await check([tool()], '--save-baseline', 'base.json', '--record', 'run.json');
  writeFileSync(join(cwd, 'tools.json'), JSON.stringify([NEW_INPUT]));
  expect(await mcproof(['diff', 'base.json', 'run.json'], { cwd })).toMatchObject({ code: 0, stdout: 'No changes.\n' });
  const { code, stdout } = await mcproof(['diff', 'run.json', 'tools.json', '--fail-on-tool-change'], { cwd });
  expect([code, stdout]).toEqual([1, expect.stringContaining('+ inputSchema/properties/cc/type: "string"')]);
});

it("diff passes nothing that it did not compare: a baseline's other servers, or a list that was cut short", async () => {
  const { check, cwd } = await changingServer();
  await check([tool()], '--save-baseline', 'base.json');
  const { servers, ...stamp } = JSON.parse(readFileSync(join(cwd, 'base.json'), 'utf8'));
  const save = (file, ...edits) =>
    writeFileSync(
      join(cwd, file),
      JSON.stringify({ ...stamp, servers: edits.map((each) => ({ ...servers[0], ...each })) }),
    );
  save('old.json', { name: 'a' }, { name: 'b' });
  save('new.json', { name: 'a' }, { name: 'b', tools: [NEW_INPUT] });
  save('cut.json', { tools: [], complete: false });
  const diff = (...words) => mcproof(['diff', '--fail-on-tool-change', ...words], { cwd });
  const runs = [
    diff('old.json', 'new.json'),
    diff('old.json', 'new.json', '--server', 'b'),
    diff('base.json', 'cut.json'),
  ];
  expect(await Promise.all(runs)).toMatchObject([
    { code: 2, stderr: expect.stringContaining('--server NAME: a, b') },
    { code: 1 },
    { code: 3, stderr: expect.stringContaining('cut.json is incomplete') },
  ]);
});
