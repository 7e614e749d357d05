import { NetworkError } from './errors.js';

/** Gives every address of a host name. The signal aborts when the answer is no longer wanted. */
export type Resolver = (hostname: string, signal: AbortSignal) => Promise<string[]>;

const LOOPBACK = ['127.0.0.1', '::1'];

/** Resolves as other programs on this machine do, hosts file and search suffixes included. */
export const resolveBySystem: Resolver = async (hostname) => {
  // Hosts files often list only one of the two, and a local server may listen on either.
  if (hostname === 'localhost') return LOOPBACK;
  return (await (await import('node:dns/promises')).lookup(hostname, { all: true })).map(({ address }) => address);
};

/** Asks DNS for exactly this name, so that nothing local can give it another meaning. */
export const resolveByDns: Resolver = async (hostname, signal) => {
  if (/(?:^|\.)localhost\.?$/.test(hostname)) return LOOPBACK;
  const resolver = new (await import('node:dns/promises')).Resolver({ timeout: 1_000, tries: 2 });
  signal.addEventListener('abort', () => resolver.cancel(), { once: true });
  const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
  const addresses = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  if (addresses.length > 0) return addresses;
  const failure = answers.find((answer) => answer.status === 'rejected' && answer.reason.code !== 'ENODATA');
  if (failure?.status !== 'rejected') return [];
  throw failure.reason.code === 'ETIMEOUT' ? dnsTimeout(hostname) : failure.reason;
};

export function dnsTimeout(hostname: string): NetworkError {
  return new NetworkError('DNS_TIMEOUT', `DNS gave no answer for ${hostname} in time`);
}
