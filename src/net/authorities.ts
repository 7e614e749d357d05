import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';

/** PEM text of every authority that is trusted. Naming any to Node replaces its own, the extra ones included. */
export function trustedAuthorities(ca: string | undefined): string[] {
  return [...rootCertificates, ...extraAuthorities(), ...(ca === undefined ? [] : [ca])];
}

function extraAuthorities(): string[] {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return file ? [readFileSync(file, 'utf8')] : [];
  } catch {
    // Node has warned of it at start-up.
    return [];
  }
}
