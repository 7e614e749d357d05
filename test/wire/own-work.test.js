import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { afterWaiting, ownWork, waitedSince } from '../../src/wire/own-work.js';

const block = (ms) => ownWork(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms));

async function socketPair() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const ours = connect(server.address().port, '127.0.0.1');
  const [[theirs]] = await Promise.all([once(server, 'connection'), once(ours, 'connect')]);
  onTestFinished(() => [ours.destroy(), theirs.destroy(), server.close()]);
  return { ours, theirs };
}

it('dates a reply that came in during our own work to the start of that work, and no later reply', async () => {
  const { ours, theirs } = await socketPair();
  const sentAt = performance.now();
  theirs.write('early');
  block(50);
  const workEndedAt = performance.now();
  await once(ours, 'data');
  expect(sentAt + waitedSince(sentAt)).toBeLessThan(workEndedAt - 40);

  for (let round = 0; round < 3; round++) await new Promise(setImmediate);
  expect(sentAt + waitedSince(sentAt)).toBeGreaterThan(workEndedAt);
});

it('reads a reply that is waiting before it lets a timeout end', async () => {
  const { ours, theirs } = await socketPair();
  const order = [];
  const expired = new Promise((resolve) => afterWaiting(30, () => resolve(order.push('timeout'))));
  ours.on('data', () => order.push('reply'));
  await new Promise(setImmediate);
  theirs.write('in time');
  block(60);
  await expired;
  expect(order).toEqual(['reply', 'timeout']);
});
