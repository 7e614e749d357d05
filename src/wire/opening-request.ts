import { PRODUCT } from '../model/product.js';
import { eraOf, type Revision } from '../model/revision.js';
import type { HttpLink, LinkRequest, Page } from './http-link.js';

type Sent = Omit<LinkRequest, 'signal'> & { timeoutMs?: number };

/** The first request that a client of this revision sends, for probes that vary its HTTP and not its content. */
export function openingRequest(revision: Revision): Required<Pick<LinkRequest, 'method' | 'headers' | 'message'>> {
  const Accept = 'application/json, text/event-stream';
  const envelope = { jsonrpc: '2.0', id: 1 };
  if (eraOf(revision) === 'legacy') {
    const params = { protocolVersion: revision, capabilities: {}, clientInfo: PRODUCT };
    return { method: 'POST', headers: { Accept }, message: { ...envelope, method: 'initialize', params } };
  }
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientInfo': PRODUCT,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = { Accept, 'MCP-Protocol-Version': revision, 'Mcp-Method': 'server/discover' };
  return { method: 'POST', headers, message: { ...envelope, method: 'server/discover', params: { _meta } } };
}

/** Sends an opening request with some of it changed, and ends the session if that began one. */
export async function tryOpening(
  link: HttpLink,
  revision: Revision,
  changes: Partial<Sent> = {},
): ReturnType<HttpLink['fetch']> {
  const usual = openingRequest(revision);
  const answer = await link.fetch({ ...usual, ...changes, headers: { ...usual.headers, ...changes.headers } });
  if (answer.kind === 'page') await endSessionOf(link, answer, revision, changes);
  return answer;
}

async function endSessionOf(
  link: HttpLink,
  { headers }: Page,
  revision: Revision,
  { anonymous, credentials }: Partial<Sent>,
) {
  const sessionId = headers['mcp-session-id'];
  if (sessionId === undefined) return;
  const ending = { 'Mcp-Session-Id': sessionId, 'MCP-Protocol-Version': revision };
  await link.fetch({ method: 'DELETE', headers: ending, anonymous, credentials, timeoutMs: 2000 });
}
