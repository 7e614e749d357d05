// A reply that arrives while we compute is read only afterwards. That wait is ours, and must not count as the server's.

const NOTICEABLE_MS = 1;

/** The stretches of work after which input has not yet been read. */
const unread = new Set<{ start: number }>();
let totalMs = 0;

/** Begins a stretch of work that keeps the event loop from reading, and returns what ends it. */
export function beginOwnWork(): () => void {
  const stretch = { start: performance.now() };
  return () => {
    const ms = performance.now() - stretch.start;
    if (ms < NOTICEABLE_MS) return;
    totalMs += ms;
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

/** The time from `sentAt` to the earliest moment at which what is being read now may have arrived. */
export function waitedSince(sentAt: number): number {
  const starts = Array.from(unread, ({ start }) => start).filter((start) => start >= sentAt);
  return Math.min(performance.now(), ...starts) - sentAt;
}

/** A timeout that gives back, once, the time that our own work took meanwhile. Returns what cancels it. */
export function afterWaiting(ms: number, expire: () => void): () => void {
  const before = totalMs;
  let timer = setTimeout(() => {
    if (totalMs === before) expire();
    else timer = setTimeout(expire, Math.min(totalMs - before, ms));
  }, ms);
  return () => clearTimeout(timer);
}
