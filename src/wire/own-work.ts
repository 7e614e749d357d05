// A reply that arrives while we compute is read only afterwards. That wait is ours, and must not count as the server's.

const NOTICEABLE_MS = 1;
const TURN_MS = 3;

/** The stretches of work after which input has not yet been read. */
const unread = new Set<{ start: number }>();
let totalMs = 0;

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

/** A timeout that gives back, once, the time that our own work took meanwhile. Returns what cancels it. */
export function afterWaiting(ms: number, expire: () => void, { keepsAlive = true } = {}): () => void {
  const before = totalMs;
  const start = (then: () => void, afterMs: number) =>
    keepsAlive ? setTimeout(then, afterMs) : setTimeout(then, afterMs).unref();
  let timer = start(() => {
    if (totalMs === before) expire();
    else timer = start(expire, Math.min(totalMs - before, ms));
  }, ms);
  return () => clearTimeout(timer);
}
