import type { Failure } from '../model/exchange.js';
import { eraOf, type Revision } from '../model/revision.js';
import type { HttpLink, LinkRequest, Page } from '../wire/http-link.js';
import { openingRequest } from '../wire/opening-request.js';

/** Sends one harmless request to the MCP endpoint without the user's credentials, and with this token if given. */
export type Knock = (token?: string) => Promise<Page | Failure>;

type Request = Pick<LinkRequest, 'method' | 'headers' | 'message'>;

function listRequest(revision: Revision, session: Record<string, string>): Request {
  const { method, headers, message } = openingRequest(revision);
  const isModern = eraOf(revision) === 'modern';
  return {
    method,
    headers: { ...headers, ...session, ...(isModern && { 'Mcp-Method': 'tools/list' }) },
    message: { ...message, id: 2, method: 'tools/list', params: isModern ? message.params : {} },
  };
}

function initializedNotification(revision: Revision, session: Record<string, string>): Request {
  const { method, headers } = openingRequest(revision);
  return {
    method,
    headers: { ...headers, ...session },
    message: { jsonrpc: '2.0', method: 'notifications/initialized' },
  };
}

export function knocksFor(link: HttpLink, revision: Revision): Record<'opening' | 'stream' | 'list', Knock> {
  // Naming the URL and following nothing keeps a redirect to a sign-in page from passing for the server's address.
  const send = (request: Request, token?: string, timeoutMs?: number) =>
    link.fetch({
      ...request,
      url: link.finalUrl ?? link.target.url,
      anonymous: true,
      followRedirects: false,
      credentials: token === undefined ? {} : { Authorization: `Bearer ${token}` },
      timeoutMs,
    });

  async function open(token: string | undefined, { thenList }: { thenList: boolean }) {
    const opening = await send(openingRequest(revision), token);
    if (opening.kind !== 'page') return opening;
    const id = opening.headers['mcp-session-id'];
    const session = { 'MCP-Protocol-Version': revision, ...(id !== undefined && { 'Mcp-Session-Id': id }) };
    const lists = thenList && opening.status < 300;
    if (lists && eraOf(revision) === 'legacy') await send(initializedNotification(revision, session), token);
    const answer = lists ? await send(listRequest(revision, session), token) : opening;
    if (id !== undefined) await send({ method: 'DELETE', headers: session }, token, 2000);
    return answer;
  }

  return {
    opening: (token) => open(token, { thenList: false }),
    list: (token) => open(token, { thenList: true }),
    stream: (token) => send({ method: 'GET', headers: { Accept: 'text/event-stream' } }, token),
  };
}
