/** How readily a bare word counts as a host. `likely`: any dotted name but a file's. `certain`: even `db`. */
export type HostOdds = 'unlikely' | 'likely' | 'certain';

export const RESERVED = { host: 'example.com', ipv4: '192.0.2.1', ipv6: '2001:db8::1' };

const RESERVED_NAME = /^(?:[a-z\d-]+\.)*example\.(?:com|net|org)\.?$/i;
const RESERVED_IPV4 = /^192\.0\.2\.\d{1,3}(?:\/(?:2[4-9]|3[0-2]))?$/;
const RESERVED_IPV6 = /^2001:0?db8:[\da-f:]*(?:\/(?:3[2-9]|[4-9]\d|1[0-2]\d))?$/i;

// URL parsers forgive missing and backward slashes after the web's own schemes.
const AUTHORITY = /(\b(?:https?|wss?|ftp):[/\\]*(?![/\\])|(?<=\w):\/\/|^\s*(?:\/\/|\\\\))([^\s/?#"'<>]+)/gi;
const IPV4 = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?:\/\d{1,2}\b|-[\d.]+)?(?!\w|\.\d)/g;
const IPV6 = /(?<![\w:])[\da-f]{0,4}(?::[\da-f]{0,4}){2,7}(?:\.[\d.]+)?(?:\/\d{1,3})?(?![\w:])/gi;
const DOTTED_NAME = /(?<![\p{L}\d_-])(?:[\p{L}\d_-]+\.)+(\p{L}{2,}|xn--[a-z\d-]+)(?![\p{L}\d_-])/giu;
const LOCALHOST = /(?<![\w.-])localhost(?![\w-]|\.\w)/gi;

const words = (list: string) => new Set(list.split(' '));
const COMMON_DOMAINS = words(
  'com net org edu gov mil int info biz app dev cloud tech xyz site online shop store blog wiki news pro google aws ' +
    'local localhost localdomain internal intranet lan corp home arpa svc onion',
);
/** Endings that are file types or field names far more often than they are domains. */
const NOT_DOMAINS = words(
  'md ts js py rs sh rb go cs cc gz xz db pl ps so kt hs ml mk tf id ' +
    'txt json jsonl yaml yml toml xml csv tsv html htm css jsx tsx mjs cjs java cpp php sql log ini conf cfg env lock ' +
    'pdf doc docx xls xlsx ppt pptx png jpg jpeg gif svg webp wav zip tar tgz bin exe ipynb',
);

/** The text with every host and address swapped for a reserved one. Text that names none comes back unchanged. */
export function withReservedHosts(text: string, odds: HostOdds): string {
  const isBareHost = odds === 'certain' || (odds === 'likely' && /^[a-z][\w-]*:\d{2,5}$/i.test(text));
  const bare = isBareHost && /^([\p{L}\d_.-]*[\p{L}\d])(:\d+)?$/u.exec(text);
  if (bare) return reservedHost(bare[1] ?? '') + (bare[2] ?? '');
  return text
    .replace(AUTHORITY, (_, opening: string, authority: string) => opening + reservedAuthority(authority))
    .replace(IPV6, (address) => (isIpv6(address) ? reservedIpv6(address) : address))
    .replace(IPV4, reservedIpv4)
    .replace(LOCALHOST, RESERVED.host)
    .replace(DOTTED_NAME, (name, ending: string, offset: number, whole: string) => {
      const after = whole.slice(offset + name.length, offset + name.length + 3);
      const isEvident = whole[offset - 1] === '@' || /^:\d\d/.test(after) || /^www\./i.test(name);
      const opensAddress = odds !== 'unlikely' && offset === 0 && after.startsWith('/');
      return isEvident || opensAddress || isDomain(ending, odds) ? reservedHost(name) : name;
    });
}

function isDomain(ending: string, odds: HostOdds): boolean {
  const lower = ending.toLowerCase();
  if (NOT_DOMAINS.has(lower)) return false;
  // Every country's domain has two letters.
  return odds !== 'unlikely' || lower.length === 2 || COMMON_DOMAINS.has(lower) || lower.startsWith('xn--');
}

function reservedAuthority(authority: string): string {
  const [, user = '', host = '', port = ''] = /^([\w:.%-]*@)?(.*?)(:\d+)?$/.exec(authority) ?? [];
  const reserved = host.startsWith('[') ? `[${reservedIpv6(host.slice(1, -1))}]` : reservedHost(host);
  // A login that was meant for the real host is dropped with it.
  return (reserved === host ? user : '') + reserved + port;
}

function reservedHost(host: string): string {
  if (/^\d+(\.\d+){3}$/.test(host)) return reservedIpv4(host);
  return RESERVED_NAME.test(host) ? host : RESERVED.host;
}

function reservedIpv4(address: string): string {
  if (RESERVED_IPV4.test(address)) return address;
  return address.includes('/') ? '192.0.2.0/24' : RESERVED.ipv4;
}

function reservedIpv6(address: string): string {
  if (RESERVED_IPV6.test(address)) return address;
  return address.includes('/') ? '2001:db8::/32' : RESERVED.ipv6;
}

function isIpv6(text: string): boolean {
  return URL.canParse(`http://[${text.split('/')[0]}]`);
}
