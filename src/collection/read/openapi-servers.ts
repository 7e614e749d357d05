import { arrayAt, dig, type JsonObject } from '../../model/json.js';
import type { Context } from './openapi-inputs.js';
import { textOf } from './values.js';

const ABSOLUTE = /^[a-z][a-z\d+.-]*:\/\//i;

export interface ServerContext extends Context {
  /** The user's variables. */
  supplied: ReadonlyMap<string, string>;
  /** The document's own, which are added as they are found. */
  variables: Map<string, string>;
}

function serverUrl(owner: JsonObject, { document, isSwagger, supplied }: ServerContext): string {
  if (isSwagger) {
    const schemes = arrayAt(document, 'schemes');
    const scheme = schemes.includes('http') && !schemes.includes('https') ? 'http' : 'https';
    const host = textOf(document.host).replace(ABSOLUTE, '').replace(/\/$/, '');
    return `${host && `${scheme}://${host}`}/${textOf(document.basePath).replace(/^\//, '')}`;
  }
  const [server] = arrayAt(owner, 'servers');
  const url = textOf(dig(server, 'url')).replace(/\{\{[^{}]+\}\}|\{([^{}]+)\}/g, (whole, name?: string) => {
    if (name === undefined) return whole;
    return supplied.get(name) || textOf(dig(server, 'variables', name, 'default') ?? `{{${name}}}`);
  });
  return url.startsWith('//') ? `https:${url}` : url;
}

/** The document's own server is `{{baseUrl}}`, as in Postman's import, so that an environment can replace it. */
export function baseOf(owners: JsonObject[], source: ServerContext): string {
  const owner = owners.find((one) => arrayAt(one, 'servers').length > 0) ?? source.document;
  const [own = '', main = ''] = [owner, source.document].map((one) =>
    serverUrl(one, source).trim().replace(/\/+$/, ''),
  );
  const hasHost = (url: string) =>
    ABSOLUTE.test(url) || /^(?:\{\{|localhost\b|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b)/i.test(url);
  if (hasHost(main)) source.variables.set('baseUrl', main);
  if (hasHost(own)) return own === main ? '{{baseUrl}}' : own;
  const origin = /^[^/]*\/\/[^/]+/.exec(main)?.[0] ?? '{{baseUrl}}';
  return `${origin}/${own.replace(/^\.?\/?/, '')}`.replace(/\/$/, '');
}
