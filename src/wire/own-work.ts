// A reply that arrives while we compute is read only afterwards. That wait is ours, and must not count as the server's.

const NOTICEABLE_MS = 1;
const TURN_MS = 3;

/** The stretches of work after which input has not yet been read. */
const unread = new Set<{ start: number }>();
let totalMs = 0;
/** The part of it that went on servers that had finished. */
let judgingMs = 0;

/** Begins a stretch of work that keeps the event loop from reading, and returns what ends it. */
export function beginOwnWork(): () => void {
  const stretch = { start: performance.now() };
  const before = totalMs;
  return () => {
    const ms = performance.now() - stretch.start;
    if (ms < NOTICEABLE_MS) return;
    // A stretch inside this one has been counted already.
    totalMs = Math.max(totalMs, before + ms);
    unread.add(stretch);
    // Input is polled between any two rounds of immediates, but not always before the first.
    setImmediate(() => setImmediate(() => unread.delete(stretch)));
  };
}

export function ownWorkMs(): number {
  return totalMs;
}

export function ownWork<T>(work: () => T): T {
  const end = beginOwnWork();
  try {
    return work();
  } finally {
    end();
  }
}

/** Own work on the evidence of a server that has finished, which those still being checked have no part in. */
export function judging<T>(work: () => T): T {
  const before = totalMs;
  try {
    return ownWork(work);
  } finally {
    judgingMs += totalMs - before;
  }
}

/**
 * Works on one piece of input, and says whether the next may follow at once. Node hands over up to 2 MB of a stream
 * before it looks at a timer, a signal or another server, and that much in short lines takes many seconds.
 */
export function readInTurn(read: () => void): boolean {
  const start = performance.now();
  ownWork(read);
  return performance.now() - start < TURN_MS;
}

/** The time from `sentAt` to the earliest moment at which what is being read now may have arrived. */
export function waitedSince(sentAt: number): number {
  const starts = Array.from(unread, ({ start }) => start).filter((start) => start >= sentAt);
  return Math.min(performance.now(), ...starts) - sentAt;
}

/**
 * A timeout that gives back the time that our own work took meanwhile. A server can keep us reading for ever, so that
 * is given back once; the judging of other servers always is. Returns what cancels it.
 */
export function afterWaiting(ms: number, expire: () => void, { keepsAlive = true } = {}): () => void {
  let readBefore: number | undefined = totalMs - judgingMs;
  let judgedBefore = judgingMs;
  const start = (afterMs: number) => (keepsAlive ? setTimeout(look, afterMs) : setTimeout(look, afterMs).unref());
  function look(): void {
    const read = readBefore === undefined ? 0 : totalMs - judgingMs - readBefore;
    const owed = read + judgingMs - judgedBefore;
    [readBefore, judgedBefore] = [undefined, judgingMs];
    if (owed < NOTICEABLE_MS) expire();
    else timer = start(Math.min(owed, ms));
  }
  let timer = start(ms);
  return () => clearTimeout(timer);
}
