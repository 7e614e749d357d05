import { isIPv6 } from 'node:net';
import type { Failure } from '../model/exchange.js';
import { type Exposure, networkOf, type TlsHandshake } from '../model/exposure.js';
import { classifyAddress } from '../net/address.js';
import type { HttpLink } from '../wire/http-link.js';

/** What earlier connections have shown. It sends nothing. */
export async function describeRoute(link: HttpLink, failure: Failure | null): Promise<Exposure> {
  const { client, target } = link;
  const isTheFailure = ([, { error }]: [string, TlsHandshake]) =>
    failure?.kind === 'network' && error?.code === failure.code;
  // A redirect that ends in a failed handshake leaves no final URL.
  const [failedOrigin] = [...client.handshakes].find(isTheFailure) ?? [];
  const url = failedOrigin ? new URL(failedOrigin) : (link.finalUrl ?? target.url);
  return {
    checkedAt: new Date().toISOString(),
    scheme: url.protocol === 'https:' ? 'https' : 'http',
    addresses: (await client.resolved(target.url)).map((address) => ({
      address,
      family: isIPv6(address) ? 6 : 4,
      kind: classifyAddress(address),
    })),
    network: networkOf((await client.resolved(url)).map(classifyAddress)),
    tls: client.handshakes.get(url.origin) ?? null,
    foreignOrigin: null,
    needsLogin: false,
    reply: null,
    challenge: null,
    preflight: null,
  };
}
