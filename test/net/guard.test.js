import net from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clientFor, serve } from './servers.js';

const NAMES = {
  'public.test': ['8.8.8.8'],
  'other.test': ['8.8.4.4'],
  'office.test': ['10.0.0.5'],
  'vpn.test': ['100.64.0.5'],
  'local.test': ['127.0.0.1'],
  'mixed.test': ['8.8.8.8', '127.0.0.1'],
  'metadata.test': ['8.8.8.8', '169.254.169.254'],
  'laptop.test': ['fe80::1', '192.168.1.5'],
  'link.test': ['fe80::1'],
};

/** Names come from the table. The connector opens nothing, unless it is given a loopback port to stand in. */
function guarded(target, { standIn, ...options } = {}) {
  const resolve = vi.fn(async (hostname) => NAMES[hostname] ?? []);
  const connect = vi.fn(() =>
    standIn
      ? net.connect(standIn, '127.0.0.1')
      : new net.Socket().destroy(Object.assign(new Error('stopped by the test'), { code: 'ATTEMPTED' })),
  );
  return { ...clientFor(target, { resolve, connect, ...options }), resolve, connect };
}

test.each([
  ['http://public.test', 'http://office.test'],
  ['http://public.test', 'http://vpn.test'],
  ['http://public.test', 'http://local.test'],
  ['http://public.test', 'http://mixed.test'],
  ['http://public.test', 'http://2130706433'],
  ['http://public.test', 'http://[::ffff:127.0.0.1]'],
  ['http://public.test', 'http://[64:ff9b::a00:1]'],
  ['http://office.test', 'http://127.0.0.1'],
  ['http://mixed.test', 'http://127.0.0.1'],
  ['http://mixed.test', 'http://mixed.test:6379'],
  ['http://unresolvable.test', 'http://office.test'],
  ['http://[2002:7f00:1::]', 'http://127.0.0.1'],
  ['http://local.test', 'http://0.0.0.0'],
  ['http://local.test', 'http://224.0.0.1'],
  ['http://local.test', 'http://192.0.2.1'],
  ['http://local.test', 'http://169.254.169.254'],
  ['http://local.test', 'ftp://local.test'],
  ['http://169.254.169.254', undefined],
  ['http://[fd00:ec2::254]', undefined],
  ['http://metadata.test', undefined],
  ['http://link.test', undefined],
])('checking %s refuses %s without connecting', async (target, url) => {
  const { client, send, connect } = guarded(target);
  await expect(send(url)).rejects.toMatchObject({ code: 'ADDRESS_REFUSED' });
  expect(connect).not.toHaveBeenCalled();
  expect([...client.hosts]).toEqual([]);
});

test.each([
  ['http://public.test', 'https://other.test', '8.8.4.4', 443],
  ['http://office.test', 'http://vpn.test', '100.64.0.5', 80],
  ['http://local.test', 'http://office.test:81', '10.0.0.5', 81],
  ['http://0.0.0.0:8000', 'http://local.test', '127.0.0.1', 80],
  ['http://0.0.0.0:8000', '/mcp/', '0.0.0.0', 8000],
  ['http://192.0.2.1', '/', '192.0.2.1', 80],
  ['http://laptop.test', '/', '192.168.1.5', 80],
])('checking %s allows %s', async (target, url, address, port) => {
  const { client, send, connect } = guarded(target);
  await expect(send(url)).rejects.toMatchObject({ code: 'ATTEMPTED' });
  expect(connect.mock.calls).toEqual([[address, port]]);
  expect([...client.hosts]).toEqual([new URL(url, target).host]);
  expect(client.connected).toBe(false);
});

test.each(['local.test', 'office.test', 'mixed.test', '127.0.0.1', '0.0.0.0', '192.0.2.1'])(
  'publicOnly refuses a typed %s',
  async (host) => {
    const { send, connect } = guarded(`http://${host}`, { publicOnly: true });
    await expect(send()).rejects.toMatchObject({ code: 'ADDRESS_REFUSED' });
    expect(connect).not.toHaveBeenCalled();
  },
);

test('checks each redirect, and names no userinfo or query when it refuses', async () => {
  const location = 'http://who:hidden@office.test/?q=hidden';
  const { port } = await serve((_, response) => response.writeHead(307, { location }).end());
  const { send, connect } = guarded('http://public.test', { standIn: port });
  const error = await send().catch((reason) => reason);
  expect(error.code).toBe('ADDRESS_REFUSED');
  expect(error.message).toMatch(/^office\.test resolves to 10\.0\.0\.5/);
  expect(error.message).not.toContain('hidden');
  expect(connect).toHaveBeenCalledTimes(1);
});

test('keeps to the first answer for a host, and still sends its name', async () => {
  const { port, requests } = await serve((_, response) => response.end());
  const { send, resolve, connect } = guarded('http://public.test', { standIn: port });
  await send();
  resolve.mockResolvedValue(['127.0.0.1']);
  expect((await send('/', { freshConnection: true })).address).toBe('8.8.8.8');
  expect(resolve).toHaveBeenCalledTimes(1);
  expect(connect.mock.calls.map(([address]) => address)).toEqual(['8.8.8.8', '8.8.8.8']);
  expect(requests[0].headers.host).toBe('public.test');
});

test('moves on from an address that stays silent', async () => {
  const { port } = await serve((_, response) => response.end());
  const silent = new net.Socket();
  const { send, connect } = guarded('http://mixed.test', { standIn: port });
  connect.mockReturnValueOnce(silent);
  expect((await send()).address).toBe('127.0.0.1');
  expect(silent.destroyed).toBe(true);
});

test('gives up on DNS after its own limit, and remembers no failure', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const { send, resolve } = guarded('http://public.test');
  resolve.mockReturnValueOnce(new Promise(() => {}));
  const outcome = send().catch((error) => error);
  await vi.advanceTimersByTimeAsync(5_000);
  expect((await outcome).code).toBe('DNS_TIMEOUT');
  await expect(send()).rejects.toMatchObject({ code: 'ATTEMPTED' });
  await expect(send('http://nowhere.test')).rejects.toMatchObject({ code: 'ENOTFOUND' });
});
