import type { Evidence } from '../../model/evidence.js';
import type { Certificate, CertificateFacts, TlsHandshake } from '../../model/exposure.js';

export const PATH_VALIDATION = 'https://www.rfc-editor.org/rfc/rfc5280#section-6.1';
export const VALIDITY_PERIOD = 'https://www.rfc-editor.org/rfc/rfc5280#section-4.1.2.5';

export interface Refused extends CertificateFacts, Pick<TlsHandshake, 'hostname' | 'hadOwnAuthority'> {
  error: NonNullable<TlsHandshake['error']>;
  leaf: Certificate;
  checkedAt: string;
}

/** The certificate, if validation refused it. One that passed is not second-guessed. */
export function refusedCertificate({ exposure }: Evidence): Refused | undefined {
  if (!exposure?.tls) return undefined;
  const { certificate, error, hostname, hadOwnAuthority } = exposure.tls;
  if (!certificate || !error) return undefined;
  const { checkedAt } = exposure;
  return { ...certificate, leaf: certificate.chain[0], error, hostname, hadOwnAuthority, checkedAt };
}

/** The first certificate of the chain that is out of date. A chain may carry a stale issuer that validation went around. */
function outOfDate({ chain, leaf, error }: Refused, code: string, test: (each: Certificate) => boolean) {
  return (error.code === code ? chain : [leaf]).find(test);
}

export function expiredIn(refused: Refused): Certificate | undefined {
  return outOfDate(refused, 'CERT_HAS_EXPIRED', ({ validTo }) => validTo <= refused.checkedAt);
}

export function notYetValidIn(refused: Refused): Certificate | undefined {
  return outOfDate(refused, 'CERT_NOT_YET_VALID', ({ validFrom }) => validFrom > refused.checkedAt);
}

/**
 * A lone certificate of an unknown issuer looks the same whether that is an intermediate or a private root. It is taken
 * for an intermediate when the certificate links to it, or when the user has already named their root.
 */
export function lacksIntermediate({ anchor, chain, linksToIssuer, hadOwnAuthority }: Refused): boolean {
  return anchor === 'unknown-issuer' && chain.length === 1 && (linksToIssuer || hadOwnAuthority);
}

/** How a sentence starts that is about one certificate of the chain. */
export function nameOf(certificate: Certificate, { leaf, hostname }: Refused): string {
  return certificate === leaf ? `The certificate of ${hostname}` : `The issuing certificate "${certificate.subject}"`;
}

export function moment(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}
