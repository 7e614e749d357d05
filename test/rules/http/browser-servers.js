import { overHttp } from '../../support/live.js';

export const TOKEN = { header: ['Authorization: Bearer test-token-value'] };

/** CORS that suits a legacy server. An `origin` of 'echo' repeats the request's. */
export const CORS = {
  origin: '*',
  allow: 'Authorization, Content-Type, MCP-Protocol-Version, Mcp-Session-Id',
  expose: 'Mcp-Session-Id, WWW-Authenticate',
};

export const altered = (changes) => ({ ...CORS, ...changes });

function addCors(response, { origin, allow, expose, credentials }, request) {
  const headers = {
    'Allow-Origin': origin === 'echo' ? request.headers.origin : origin,
    'Allow-Headers': request.method === 'OPTIONS' ? allow : undefined,
    'Expose-Headers': expose,
    'Allow-Credentials': credentials,
  };
  for (const [name, value] of Object.entries(headers)) if (value) response.setHeader(`Access-Control-${name}`, value);
}

/** A script with the usual middleware in front: CORS, a login, an Origin check (`refusal` is its status) and sessions. */
export function guardedScript({ cors, preflight = true, onReplies = true, login, refusal, ...rest } = {}) {
  const { sessions, singleUse, ...script } = rest;
  let opened = 0;
  const http = ({ id = null, method }, response, request) => {
    const refuse = (status) =>
      response
        .writeHead(status, { 'Content-Type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32000, message: 'Refused' } }));
    const { origin = 'https://app.example', authorization } = request.headers;
    const isPreflight = request.method === 'OPTIONS';
    if (cors && (isPreflight ? preflight : onReplies)) addCors(response, cors, request);
    if (cors && isPreflight && preflight) return response.writeHead(204).end();
    if (login && !authorization) return response.writeHead(401, { 'WWW-Authenticate': 'Bearer' }).end();
    if (refusal && origin !== 'https://app.example') return refuse(refusal);
    if (method !== 'initialize') return false;
    if (++opened > 1 && singleUse) return refuse(400);
    if (sessions) response.setHeader('Mcp-Session-Id', `session-${opened}`);
    return false;
  };
  return { ...script, http };
}

export const guarded = (traits, flags) => () => overHttp(guardedScript(traits), { calls: 'none', ...flags })();

/** The evidence of a loopback server, as if it had been elsewhere. */
export const onNetwork = (network, gather) => async () => {
  const evidence = await gather();
  return { ...evidence, exposure: { ...evidence.exposure, network } };
};
