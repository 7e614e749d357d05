import { stringAt } from '../../model/json.js';
import type { IssuerEvidence, Lookup, OAuthEvidence } from '../../model/oauth.js';
import { documentOf, resourceMetadata } from './metadata.js';

const ENDPOINTS = ['authorization_endpoint', 'token_endpoint', 'registration_endpoint'];
const THIS_MACHINE = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

interface Advertised {
  field: string;
  address: string;
  /** Whose it is. Absent for the MCP server's own. */
  issuer?: IssuerEvidence;
}

/** `local` is plain HTTP that never leaves this machine; `internal` is a remote server naming the user's machine. */
type AddressKind = 'secure' | 'local' | 'plain' | 'internal' | 'invalid';

export function httpUrl(address: string): URL | undefined {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

export function isThisMachine({ hostname }: URL, { loopbackHosts }: OAuthEvidence): boolean {
  return THIS_MACHINE.test(hostname) || loopbackHosts.includes(hostname);
}

export function addressKind(address: string, oauth: OAuthEvidence): AddressKind {
  const url = httpUrl(address);
  if (!url) return 'invalid';
  const isHere = isThisMachine(url, oauth);
  if (isHere && oauth.loopbackHosts.length === 0) return 'internal';
  if (url.protocol === 'https:') return 'secure';
  return isHere ? 'local' : 'plain';
}

export function isSafeAddress(address: string, oauth: OAuthEvidence): boolean {
  return ['secure', 'local'].includes(addressKind(address, oauth));
}

/** Every address that a login depends on. */
export function advertisedAddresses(oauth: OAuthEvidence): Advertised[] {
  const named = (field: string, address: string | null | undefined, issuer?: IssuerEvidence) =>
    typeof address === 'string' ? [{ field, address, issuer }] : [];
  const redirectOf = (lookup: Lookup | undefined) => (lookup?.document ? lookup.redirectedTo : null);
  return [
    ...named('resource_metadata', oauth.challenge?.bearer?.resource_metadata),
    ...named('redirected metadata', redirectOf(resourceMetadata(oauth))),
    ...oauth.issuers.flatMap((issuer) => [
      ...named('issuer', issuer.isGuessed ? null : issuer.issuer, issuer),
      ...named('redirected metadata', redirectOf(issuer.lookups.at(-1)), issuer),
      ...ENDPOINTS.flatMap((field) => named(field, stringAt(documentOf(issuer), field), issuer)),
    ]),
  ];
}
