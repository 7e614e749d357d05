import { chainOf, overTls } from '../../support/certificates.js';

export const html = (title, body = '') => [200, { 'Content-Type': 'text/html' }, `<title>${title}</title>${body}`];
export const text = (body) => [200, { 'Content-Type': 'text/plain' }, body];
export const redirect = (location) => [302, { Location: location }];

/** A script with these pages beside its MCP endpoint. */
export const siteScript = (pages = {}, otherwise = () => [404, {}], instructions = undefined) => ({
  on: { initialize: async (request, io) => ({ ...(await io.usual(request)), instructions }) },
  http(_, response, { url }) {
    if (url === '/mcp') return false;
    const [status, headers, body] = pages[url] ?? otherwise(url);
    return response.writeHead(status, headers).end(body);
  },
});

export const site = (...traits) => overTls(chainOf(), { script: siteScript(...traits) });
