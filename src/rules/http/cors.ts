import { type BrowserView, type Exposure, FOREIGN_ORIGIN } from '../../model/exposure.js';
import type { Severity } from '../../model/finding.js';

export const CORS_PROTOCOL = 'https://fetch.spec.whatwg.org/#http-cors-protocol';

export function allowsAnyOrigin(view: BrowserView | null): boolean {
  return view?.allowOrigin === '*' || view?.allowOrigin === FOREIGN_ORIGIN;
}

export function isSuccess({ status }: BrowserView): boolean {
  return status >= 200 && status < 300;
}

export function lacking(needed: string[], allowed: string[]): string[] {
  return allowed.includes('*') ? [] : needed.filter((name) => !allowed.includes(name));
}

/** Broken CORS hurts browser clients only. A lone `*` may be a header that a host adds to everything. */
export function browserSeverity({ reply, challenge, preflight }: Exposure): Severity {
  const isDeliberate = (view: BrowserView | null) =>
    view?.allowOrigin &&
    (!view.allowOrigin.startsWith('*') ||
      [...view.allowHeaders, ...view.exposeHeaders].some((name) => /^(?:mcp-|www-authenticate)/.test(name)));
  const answersPreflight = preflight?.allowOrigin && preflight.allowHeaders.length > 0;
  return answersPreflight || [reply, challenge, preflight].some(isDeliberate) ? 'warn' : 'info';
}

/** Header names as documentation spells them. */
export function spelled(names: string[]): string {
  const capitalised = names.map((name) => name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()));
  return capitalised.join(', ').replace('Www-', 'WWW-').replace('Mcp-Protocol', 'MCP-Protocol');
}
