import type { Evidence } from '../../model/evidence.js';
import { findsError } from '../rule.js';
import { tlsRules } from './index.js';

/** Whether the handshake failed over TLS, and a rule says why. */
export function isCertificateFailure(evidence: Evidence): boolean {
  const { failure } = evidence.connection;
  if (failure?.kind !== 'network' || failure.code !== evidence.exposure?.tls?.error?.code) return false;
  return findsError(tlsRules, evidence);
}

/** Whether there was evidence to pass the transport check on. */
export function transportReach(evidence: Evidence): 'tested' | 'not-applicable' | { untested: string } {
  const { target, exposure, listings } = evidence;
  if (target.kind === 'stdio') return 'not-applicable';
  if (target.kind === 'manifest') return { untested: 'a manifest does not show it' };
  if (isCertificateFailure(evidence)) return 'tested';
  if (listings.length === 0) return { untested: 'there was no connection' };
  if (!exposure) return { untested: 'it was not recorded' };
  return exposure.foreignOrigin ? 'tested' : { untested: 'no answer showed whether Origin is validated' };
}
