const SIGNATURES: [type: string, leadingBytes: RegExp][] = [
  ['image/png', /^89504e470d0a1a0a/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^474946383[79]61/],
  ['image/webp', /^52494646.{8}57454250/],
];

/** As `atob` reads it, which is how the official SDK checks: padding is optional, and line breaks are fine. */
export function isBase64(data: string): boolean {
  const compact = data.replace(/[\t\n\f\r ]+/g, '');
  const bare = compact.length % 4 === 0 ? compact.replace(/={1,2}$/, '') : compact;
  return bare.length % 4 !== 1 && !/[^A-Za-z0-9+/]/.test(bare);
}

/** What an image really is, when that differs from its label. Undefined also when neither is a type that we know. */
export function actualImageType(data: string, mimeType: string): string | undefined {
  const label = (mimeType.split(';')[0] ?? '').trim().toLowerCase().replace('/jpg', '/jpeg').replace('/apng', '/png');
  const leading = Buffer.from(data.slice(0, 32), 'base64').toString('hex');
  const [actual] = SIGNATURES.find(([, bytes]) => bytes.test(leading)) ?? [];
  if (actual === label || !label.startsWith('image/')) return undefined;
  return actual ?? (SIGNATURES.some(([type]) => type === label) ? 'no known image' : undefined);
}
