import { LimitError } from '../model/limits.js';

/** A request that ended without a whole answer. The message names a host at most, never a URL. */
export class NetworkError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function toNetworkError(error: unknown): NetworkError | LimitError {
  if (error instanceof NetworkError || error instanceof LimitError) return error;
  const { code, message, library, reason } = Object(error) as Record<string, unknown>;
  if (code === 'HPE_HEADER_OVERFLOW') return new LimitError('headers');
  // OpenSSL's full message is mostly the path of one of its source files.
  const text = library && reason ? reason : (message ?? error);
  return new NetworkError(typeof code === 'string' ? code : 'NETWORK_FAILURE', String(text).trim());
}
