import { afterWaiting } from './own-work.js';

/** The promise's value, or undefined if `ms` pass first. It leaves no timer behind. */
export async function within<T>(ms: number, promise: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  signal?.throwIfAborted();
  let cleanUp = () => {};
  const expiry = new Promise<undefined>((resolve, reject) => {
    const cancel = afterWaiting(ms, () => resolve(undefined));
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    cleanUp = () => {
      cancel();
      signal?.removeEventListener('abort', abort);
    };
  });
  return Promise.race([promise, expiry]).finally(cleanUp);
}

/** A Ctrl-C that came during long work is heard only when input is next polled. This waits for that, and throws it. */
export async function heedSignals(signal?: AbortSignal): Promise<void> {
  await new Promise((polled) => setImmediate(() => setImmediate(polled)));
  signal?.throwIfAborted();
}
