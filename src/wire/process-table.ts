import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  name: string;
  /** Tells a process from a later one that was given the same pid. */
  startedAt: string;
}

function readLinuxEntry(pid: string): ProcessEntry[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const nameEnd = stat.lastIndexOf(')');
    const fields = stat.slice(nameEnd + 2).split(' ');
    if (fields[0] === 'Z') return [];
    const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
    return [
      { pid: Number(pid), parent: Number(fields[1]), group: Number(fields[2]), name, startedAt: `${fields[19]}` },
    ];
  } catch {
    return [];
  }
}

function readPsEntries(): ProcessEntry[] {
  const { stdout } = spawnSync('ps', ['-axo', 'pid=,ppid=,pgid=,state=,lstart=,comm='], {
    encoding: 'utf8',
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C' },
  });
  return (stdout ?? '').split('\n').flatMap((line) => {
    const [pid, parent, group, state, ...rest] = line.trim().split(/\s+/);
    if (!state || state.startsWith('Z')) return [];
    const [startedAt, name] = [rest.slice(0, 5).join(' '), rest.slice(5).join(' ')];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), name, startedAt }];
  });
}

function livingProcesses(): ProcessEntry[] {
  if (process.platform === 'win32') return [];
  if (process.platform !== 'linux') return readPsEntries();
  try {
    return readdirSync('/proc').flatMap((entry) => (/^\d+$/.test(entry) ? readLinuxEntry(entry) : []));
  } catch {
    return [];
  }
}

function inherited(pid: number, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1').includes(mark);
  } catch {
    return false;
  }
}

/**
 * What the leader of a process group has started, in its group or outside it. On Linux a mark in the environment also
 * finds what has lost its parent. Always empty on Windows.
 */
export function descendantsOf(leader: number, mark: string): ProcessEntry[] {
  const ourStart = Number(readLinuxEntry(String(process.pid))[0]?.startedAt);
  const isMarked = ({ pid, startedAt }: ProcessEntry) => Number(startedAt) >= ourStart && inherited(pid, mark);
  const others = livingProcesses().filter(({ pid }) => pid !== leader);
  const found = new Set(others.filter((entry) => entry.group === leader || entry.parent === leader || isMarked(entry)));
  for (const { pid } of found) {
    for (const entry of others) if (entry.parent === pid) found.add(entry);
  }
  return [...found];
}

export function stillLiving(entries: ProcessEntry[]): ProcessEntry[] {
  if (entries.length === 0) return [];
  const living = new Map(livingProcesses().map(({ pid, startedAt }) => [pid, startedAt]));
  return entries.filter(({ pid, startedAt }) => living.get(pid) === startedAt);
}
