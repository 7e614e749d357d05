// The scripted MCP server behind an issuer's tokens.
//   metadataAt        where the resource metadata is, or null for nowhere
//   points            false to leave resource_metadata out of the challenge, or another path to point to
//   metadata(url)     fields to replace; undefined removes one
//   refusal, badToken   [status, body, headers] for no token and for a wrong one, instead of the usual 401
//   locks             the methods that need a token; all of them, by default
//   apiKey            an X-Key header that gets in too
//   pages             other answers, by path
import { onTestFinished } from 'vitest';
import { reply } from './issuer-scripted.js';
import { serveScript } from './scripted-http.js';

export const ROOT_METADATA = '/.well-known/oauth-protected-resource';

export async function serveProtected(issuer, options = {}) {
  const { metadataAt = `${ROOT_METADATA}/mcp`, points = metadataAt, scope, locks, apiKey, pages, script } = options;
  const challenge = () => {
    const parameters = [points && `resource_metadata="${new URL(points, server.url)}"`, scope && `scope="${scope}"`];
    return [401, '', { 'WWW-Authenticate': `Bearer ${parameters.filter(Boolean).join(', ')}` }];
  };
  const metadata = () => ({
    resource: server.url,
    authorization_servers: [issuer.url],
    scopes_supported: ['notes:read'],
    ...options.metadata?.(server.url, issuer.url),
  });

  function answerFor({ method }, { url, headers }) {
    const path = url.replace(/\?.*/, '');
    if (pages?.[path]) return pages[path](new URL(server.url).origin, issuer);
    if (path === metadataAt) return [200, metadata()];
    if (path !== '/mcp' && path !== '/messages') return [404];
    if ((locks && !locks.includes(method)) || (apiKey && headers['x-key'] === apiKey)) return undefined;
    const token = headers.authorization?.replace('Bearer ', '');
    if (token === undefined) return options.refusal ?? challenge();
    return (options.accepts ?? issuer.accepts)(token, server.url) ? undefined : (options.badToken ?? challenge());
  }

  const server = await serveScript({
    eras: script?.sse ? ['legacy'] : ['modern', 'legacy'],
    ...script,
    http(message, response, request) {
      const answer = answerFor(message, request);
      return answer ? reply(response, answer) : script?.http?.(message, response, request);
    },
  });
  onTestFinished(server.close);
  return server;
}
