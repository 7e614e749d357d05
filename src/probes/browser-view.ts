import type { BrowserView } from '../model/exposure.js';
import { clip } from '../model/phrases.js';
import type { Page } from '../wire/http-link.js';

const HEADER_LENGTH = 4_000;

/** What a browser would make of a reply's headers. */
export function browserView({ status, headers }: Page): BrowserView {
  const namesIn = (header: string) =>
    clip(headers[header] ?? '', HEADER_LENGTH)
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const allowOrigin = headers['access-control-allow-origin'];
  const policy = headers['content-security-policy'] ?? '';
  const inEffect = {
    'strict-transport-security': /max-age\s*=\s*"?0*[1-9]/i.test(headers['strict-transport-security'] ?? ''),
    'x-content-type-options': /nosniff/i.test(headers['x-content-type-options'] ?? ''),
    // Browsers let frame-ancestors take its place.
    'x-frame-options': /deny|sameorigin/i.test(headers['x-frame-options'] ?? '') || /frame-ancestors/i.test(policy),
    'content-security-policy': policy !== '',
  };
  return {
    status,
    allowOrigin: allowOrigin ? clip(allowOrigin, HEADER_LENGTH) : null,
    allowsCookies: headers['access-control-allow-credentials'] === 'true',
    allowHeaders: namesIn('access-control-allow-headers'),
    exposeHeaders: namesIn('access-control-expose-headers'),
    clientHeaders: [status === 401 ? 'www-authenticate' : 'mcp-session-id'].filter((name) => name in headers),
    protections: Object.entries(inEffect).flatMap(([name, holds]) => (holds ? [name] : [])),
  };
}
