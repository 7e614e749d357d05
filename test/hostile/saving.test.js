import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MCPROOF, run } from '../support/cli.js';
import { arena, serverCommand } from './harness.js';

const tools = Array.from({ length: 300 }, (_, index) => ({ name: `get_${index}`, inputSchema: { type: 'object' } }));
const MANIFEST = { 'tools.json': { tools } };
const CHECK = ['--manifest', 'tools.json', '--json'];
/** Like a disk that fills up: a write takes the first few hundred bytes, and the next one fails. */
const SMALL_DISK = 'trap "" XFSZ; ulimit -f 1; "$@"';

const inShell = (script, args, { cwd, env }) => run(['sh', '-c', script, 'sh', ...MCPROOF, ...args], { cwd, env });

describe.runIf(process.platform !== 'win32')('saving', () => {
  it('on a full disk keeps each old file, names each failure, and still prints the report', async () => {
    const files = {
      '--html': 'a.html',
      '--junit': 'a.xml',
      '--sarif': 'a.sarif',
      '--summary': 'a.md',
      '--record': 'a.rec',
    };
    const place = arena(Object.fromEntries(Object.values(files).map((name) => [name, 'old'])));
    const saves = [...Object.entries(files).flat(), '--save-baseline', 'base.json'];
    const args = ['--json', '--look-only', ...saves, '--', ...serverCommand('stdio', 'nothing', 'none')];
    const { code, stdout, stderr } = await inShell(SMALL_DISK, args, { ...place, env: { TOOLS: '50' } });
    expect(code).toBe(2);
    expect(JSON.parse(stdout).servers[0].limitations).toContainEqual(expect.stringMatching(/^History: cannot write/));
    for (const name of [...Object.values(files), 'base.json']) expect(stderr).toContain(`cannot write ${name}`);
    for (const name of Object.values(files)) expect(place.read(name)).toBe('old');
    expect(readdirSync(place.cwd, { recursive: true }).filter((name) => /\.(?:tmp|json)$/.test(name))).toEqual([]);
  });

  it.each([
    ['a file that takes only its start', `${SMALL_DISK} > report.json`, CHECK],
    ...(process.platform === 'linux' ? [['/dev/full', '"$@" > /dev/full', ['--help']]] : []),
  ])('fails when stdout is %s', async (_, script, args) => {
    const { code, stderr } = await inShell(script, args, arena(MANIFEST));
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^mcproof: cannot write to stdout: [^\n]+\n$/)]);
  });

  it.runIf(process.platform === 'linux')('saves the other files when the report fails', async () => {
    const place = arena(MANIFEST);
    const { code } = await inShell('"$@"', [...CHECK, '--output', '/dev/full', '--junit', 'a.xml'], place);
    expect([code, place.read('a.xml')]).toEqual([2, expect.stringContaining('</testsuites>')]);
  });

  it('keeps the results of a fleet when its folder fills up', async () => {
    const place = arena({ 'list.txt': 'http://127.0.0.1:1/mcp\n' });
    writeFileSync(join(place.cwd, 'report.txt'), 'old');
    const { code } = await inShell(
      SMALL_DISK,
      ['--targets', 'list.txt', '--out-dir', 'out', '--output', 'report.txt'],
      place,
    );
    expect([code, place.read('report.txt')]).toEqual([2, 'old']);
    expect(readdirSync(place.cwd, { recursive: true }).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  it.each([
    ['a reader that leaves', '{ "$@"; echo $? >&2; } | head -c 1 > /dev/null'],
    ['closed streams', '"$@" >&- 2>&-; echo $? >&2'],
  ])('keeps its verdict with %s', async (_, script) => {
    expect((await inShell(script, [...CHECK, '--strict'], arena(MANIFEST))).stderr).toBe('1\n');
  });

  it('sends a large report whole through a slow pipe', async () => {
    const slowly = '"$@" | { dd bs=1 count=1 2> /dev/null; sleep 1; cat; }';
    const { stdout } = await inShell(slowly, CHECK, arena(MANIFEST));
    expect(stdout.length).toBeGreaterThan(200_000);
    expect(JSON.parse(stdout).servers[0].tools).toHaveLength(300);
  });
});
