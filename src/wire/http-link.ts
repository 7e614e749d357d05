import type { Failure } from '../model/exchange.js';
import { type JsonObject, stringAt } from '../model/json.js';
import { LIMITS, LimitError } from '../model/limits.js';
import { clip } from '../model/phrases.js';
import { PRODUCT } from '../model/product.js';
import type { UrlTarget } from '../model/target.js';
import { mediaType } from '../net/body.js';
import { HttpClient, type HttpRequest, type HttpResponse } from '../net/client.js';
import { NetworkError } from '../net/errors.js';
import { EXCERPT_LENGTH } from './transport.js';

/** Pages, calls and our answers to the server have limits of their own. */
const PAGE_OR_CALL = /\/(?:list|call|read|get|complete|result|update|cancel|cancelled)$/;
const SAFE_TO_REPEAT = /\/(?:list|discover)$/;

export interface LinkRequest extends Pick<HttpRequest, 'method' | 'headers' | 'signal'> {
  /** The target's URL, when absent. */
  url?: URL;
  message?: JsonObject;
}

/** The way to one remote server, shared by all sessions with it. */
export class HttpLink {
  readonly client: HttpClient;
  /** Where redirects took the target's URL. */
  finalUrl: URL | null = null;
  private extraRequests = 0;

  constructor(readonly target: UrlTarget) {
    this.client = new HttpClient({ target: target.url });
  }

  async request({ url = this.target.url, method, headers, message, signal }: LinkRequest): Promise<HttpResponse> {
    const rpcMethod = stringAt(message, 'method') ?? '';
    const isAnswer = message !== undefined && rpcMethod === '';
    const isExtra = method !== 'DELETE' && !isAnswer && !PAGE_OR_CALL.test(rpcMethod);
    if (isExtra && ++this.extraRequests > LIMITS.extraHttpRequests) throw new LimitError('extraHttpRequests');
    const isTarget = url === this.target.url;
    const trusted = isTarget || (url.origin === this.target.url.origin && this.finalUrl === null);
    const response = await this.client.request({
      url,
      method,
      signal,
      headers: {
        'User-Agent': `${PRODUCT.name}/${PRODUCT.version}`,
        ...(message && { 'Content-Type': 'application/json' }),
        ...headers,
      },
      credentials: trusted ? this.target.headers : {},
      body: message && JSON.stringify(message),
      idempotent: SAFE_TO_REPEAT.test(rpcMethod),
    });
    if (isTarget && response.redirects.length > 0) this.finalUrl = response.url;
    return response;
  }
}

export function httpFailure(response: HttpResponse, body: string): Failure {
  const { status } = response;
  return { kind: 'http', status, contentType: mediaType(response), body: clip(body.trim(), EXCERPT_LENGTH) };
}

/** What a thrown error means for the request. Undefined when it was we who stopped waiting. */
export function thrownFailure(error: unknown, signal: AbortSignal): Failure | undefined {
  if (signal.aborted) return undefined;
  if (error instanceof LimitError) return { kind: 'limit', limit: error.limit };
  if (error instanceof NetworkError) return { kind: 'network', code: error.code, message: error.message };
  throw error;
}

export const STREAM_ENDED: Failure = {
  kind: 'network',
  code: 'STREAM_ENDED',
  message: 'the event stream ended without a reply',
};
