export type AddressKind =
  | 'public'
  | 'private'
  | 'shared'
  | 'loopback'
  | 'link-local'
  | 'metadata'
  | 'multicast'
  | 'documentation'
  | 'unspecified'
  | 'reserved';

export interface HostAddress {
  address: string;
  family: 4 | 6;
  kind: AddressKind;
}

/** Who can reach a host, or listen in on the way to it. */
export type Network = 'loopback' | 'private' | 'public';

export interface Certificate {
  subject: string;
  issuer: string;
  /** ISO 8601. */
  validFrom: string;
  validTo: string;
}

export interface CertificateFacts {
  /** The server's own first, then each issuer as far as it was sent or is known here. */
  chain: [Certificate, ...Certificate[]];
  /** The host names and addresses that it is for. */
  names: string[];
  matchesHost: boolean;
  /** Where the chain ends, whatever its dates and names. */
  anchor: 'trusted' | 'self-signed' | 'unknown-root' | 'unknown-issuer';
  /** Whether it says where its issuer's certificate can be downloaded, as those of public authorities do. */
  linksToIssuer: boolean;
}

export interface TlsHandshake {
  hostname: string;
  /** Null when it worked. The code names one fault, however many there are. */
  error: { code: string; message: string } | null;
  /** Null when the handshake ended before one was shown. */
  certificate: CertificateFacts | null;
  /** Whether `--ca` was given. */
  hadOwnAuthority: boolean;
}

/** What a browser would make of one HTTP answer. Header names are in lower case. */
export interface BrowserView {
  status: number;
  allowOrigin: string | null;
  allowsCookies: boolean;
  allowHeaders: string[];
  exposeHeaders: string[];
  /** Those that it carries of the headers that a client must read. */
  clientHeaders: string[];
  /** The security headers that are in effect. */
  protections: string[];
}

/** The origin that probes claim to come from. No server has a reason to allow a reserved name. */
export const FOREIGN_ORIGIN = 'https://mcproof-foreign-origin.example';

/** How a remote server stands towards the network and towards web pages. */
export interface Exposure {
  /** ISO 8601. Certificates are judged as of this time, also on replay. */
  checkedAt: string;
  /** Of the final URL. */
  scheme: 'http' | 'https';
  /** Everything that the typed host resolved to. */
  addresses: HostAddress[];
  /** Of the final URL's host. Null when it did not resolve. */
  network: Network | null;
  /** The one that kept us from connecting, or else the one with the final URL's host. */
  tls: TlsHandshake | null;
  /** What became of an opening request from the foreign origin. Null when that could not be told. */
  foreignOrigin: { outcome: 'served' | 'refused'; status: number } | null;
  /** Whether an opening request needs credentials. */
  needsLogin: boolean;
  /** The answer to an opening request that was served: the foreign origin's if it was, or else one with no Origin. */
  reply: BrowserView | null;
  /** The 401 that the foreign origin got without credentials. */
  challenge: BrowserView | null;
  /** The answer to OPTIONS, asked for the headers that a browser client of this server must send. */
  preflight: (BrowserView & { asked: string[] }) | null;
}

/** `unknown` means that a request got no answer that settles it. */
export type Publication = { state: 'found'; url: string } | { state: 'absent' | 'unknown' };

/** What the server's own origin publishes. */
export interface Governance {
  /** A licence, terms or privacy page. */
  terms: Publication;
  securityContact: Publication;
}

export const TERMS_PATHS = ['/terms', '/terms-of-service', '/privacy', '/legal', '/license', '/LICENSE'];
export const SECURITY_TXT_PATH = '/.well-known/security.txt';

/** The least private of a host's addresses decides. */
export function networkOf(kinds: AddressKind[]): Network | null {
  if (kinds.length === 0) return null;
  if (kinds.includes('public')) return 'public';
  return kinds.every((kind) => kind === 'loopback' || kind === 'unspecified') ? 'loopback' : 'private';
}
