// A small authorization server whose every answer a test can spoil.
//   path                 the issuer's path, such as '/tenant'
//   metadataAt           where its metadata is; the first place that clients look, by default
//   metadata(url)        fields to replace; undefined removes one
//   answer(url)          parameters of the redirect back to replace
//   register, token      (sent) => [status, body, headers], or undefined for the usual reply
import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from './scripted-http.js';

export function reply(response, [status, body = '', headers]) {
  const isText = typeof body === 'string';
  response.writeHead(status, { 'Content-Type': isText ? 'text/plain' : 'application/json', ...headers });
  return response.end(isText ? body : JSON.stringify(body));
}

export async function serveScriptedIssuer({ path = '', metadataAt, ...script } = {}) {
  const [code, token] = [randomUUID(), randomUUID()];
  const secrets = [code, token];
  const requests = [];
  const routes = {
    [metadataAt ?? `/.well-known/oauth-authorization-server${path}`]: () => [200, metadata()],
    '/register': (sent) => script.register?.(sent) ?? [201, { client_id: 'new-client' }],
    '/token': (sent) => script.token?.(sent) ?? [200, { access_token: token, token_type: 'Bearer' }],
    '/authorize': ({ redirect_uri, state }) => {
      const answer = JSON.parse(JSON.stringify({ code, state, iss: url, ...script.answer?.(url) }));
      return [302, '', { Location: `${redirect_uri}?${new URLSearchParams(answer)}` }];
    },
  };
  const server = await listen(async (request, response) => {
    const { pathname, search } = new URL(request.url, origin);
    const body = await text(request);
    const sent = body.startsWith('{') ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body || search));
    requests.push({ method: request.method, path: pathname, headers: request.headers, sent });
    if (sent.code_verifier) secrets.push(sent.code_verifier);
    reply(response, routes[pathname]?.(sent) ?? [404]);
  });
  onTestFinished(server.close);
  const { origin } = new URL(server.url);
  const url = origin + path;
  const metadata = () => ({
    issuer: url,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    registration_endpoint: `${origin}/register`,
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
    ...script.metadata?.(url),
  });
  return { url, secrets, requests, metadata, accepts: (given) => given === token };
}
