import type { NetworkOptions } from '../../model/options.js';
import type { NetworkFlags } from '../options/types.js';

export async function networkOptionsOf({ publicOnly, ca }: NetworkFlags): Promise<NetworkOptions> {
  const trusted = ca === undefined ? ca : await (await import('../../files/read-certificates.js')).readCertificates(ca);
  return { publicOnly, ca: trusted, caFile: ca };
}
