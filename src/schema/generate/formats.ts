import { RESERVED } from './hosts.js';

interface Format {
  sample: string;
  /** A loose test: servers often assert `format`, so a value that plainly breaks it is no use. */
  looksRight: RegExp;
}

const format = (sample: string, looksRight = /^/): Format => ({ sample, looksRight });

const url = format(`https://${RESERVED.host}`, /^[a-z][a-z\d+.-]*:\S+$/i);
const reference = format(url.sample, /^\S*$/);
const email = format(`user@${RESERVED.host}`, /^[^\s@]+@[^\s@]+\.[^\s@]+$/);
const hostname = format(RESERVED.host, /^[\p{L}\d.-]+$/u);
const uuid = format('00000000-0000-4000-8000-000000000001', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i);
const base64 = format('dGVzdA==', /^[\w+/-]*={0,2}$/);
const digits = format('1', /^-?[\d.]+$/);

export const FORMATS = {
  uri: url,
  url,
  iri: url,
  'uri-reference': reference,
  'iri-reference': reference,
  'uri-template': reference,
  email,
  'idn-email': email,
  hostname,
  'idn-hostname': hostname,
  ipv4: format(RESERVED.ipv4, /^\d+(\.\d+){3}$/),
  ipv6: format(RESERVED.ipv6, /^[\da-f.]*:[\da-f:.]+$/i),
  cidrv4: format('192.0.2.0/24', /^[\d.]+\/\d+$/),
  cidrv6: format('2001:db8::/32', /:.*\/\d+$/),
  uuid,
  uuid4: uuid,
  guid: uuid,
  date: format('2025-01-15', /^\d{4}-\d\d-\d\d$/),
  'date-time': format('2025-01-15T12:00:00Z', /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/i),
  time: format('12:00:00Z', /^\d\d:\d\d/),
  duration: format('PT1H', /^-?P\w/),
  byte: base64,
  base64,
  int32: digits,
  int64: digits,
  uint64: digits,
  decimal: digits,
  'json-pointer': format('/test', /^(\/|$)/),
  'relative-json-pointer': format('0', /^\d/),
  json: format('{}'),
  'json-string': format('{}'),
  'directory-path': format('.'),
  path: format('.'),
};

export function formatNamed(name: string): Format | undefined {
  return Object.hasOwn(FORMATS, name) ? FORMATS[name as keyof typeof FORMATS] : undefined;
}
