import type { Failure } from '../model/exchange.js';

const BY_HEADER: Record<string, string> = {
  'cf-mitigated': 'Cloudflare',
  'x-amzn-waf-action': 'AWS WAF',
  'x-vercel-mitigated': 'Vercel',
  'x-datadome': 'DataDome',
  'x-sucuri-block': 'Sucuri',
};

const BY_PAGE: [RegExp, string][] = [
  [/Just a moment\.\.\.|Attention Required! \| Cloudflare|cf-chl|^error code: 10\d\d$/i, 'Cloudflare'],
  [/Incapsula|_Incapsula_/i, 'Imperva'],
  [/Access Denied.{0,600}Reference(?:&#32;| )(?:#|&#35;)/is, 'Akamai'],
  [/Request blocked.{0,600}CloudFront/is, 'CloudFront'],
  [
    /captcha|verify (?:that )?you are (?:a )?human|checking your browser|web application firewall|mod_?security|request (?:was|has been) (?:blocked|rejected)|you have been blocked|bot (?:detected|protection)/i,
    'a firewall',
  ],
];

/** Who answered in the server's place, when an answer is a firewall's or a bot check's. */
export function firewallOf(failure: Failure): string | undefined {
  if (failure.kind !== 'http' || failure.status === 401) return undefined;
  const { marks = [], body, status, contentType } = failure;
  const byHeader = marks.map((name) => BY_HEADER[name]).find(Boolean);
  // Any ordinary page may have a CAPTCHA in a form.
  if (byHeader || status < 400 || status === 404 || status === 405) return byHeader;
  const [, byPage] = BY_PAGE.find(([pattern]) => pattern.test(body)) ?? [];
  return byPage ?? (status === 403 && contentType === 'text/html' ? 'a firewall or proxy' : undefined);
}
