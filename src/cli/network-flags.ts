import { readText } from '../files/read-text.js';
import type { NetworkOptions } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import type { NetworkFlags } from './options.js';

async function readAuthorities(file: string): Promise<string> {
  const certificates = (await readText(file)).match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (!certificates)
    throw new UsageError(`${file} holds no PEM certificate, which starts with "-----BEGIN CERTIFICATE-----"`);
  const { X509Certificate } = await import('node:crypto');
  try {
    return certificates.map((pem) => new X509Certificate(pem).toString()).join('\n');
  } catch {
    throw new UsageError(`${file} holds a damaged certificate`);
  }
}

export async function networkOptionsOf({ publicOnly, ca }: NetworkFlags): Promise<NetworkOptions> {
  return { publicOnly, ca: ca === undefined ? undefined : await readAuthorities(ca), caFile: ca };
}
