import { ERROR_CODES } from '../model/error-codes.js';
import type { Evidence } from '../model/evidence.js';
import type { Failure } from '../model/exchange.js';
import { isRateLimit, statusOf, wantsLogin } from '../model/failure-kinds.js';
import { isRevision } from '../model/revision.js';

/** Why no handshake worked. The first group says nothing about the server, which is then untested rather than failed. */
const UNTESTED = ['not-launched', 'unreachable', 'login', 'newer-version', 'limit'] as const;

type ConnectionProblem = (typeof UNTESTED)[number] | 'exit' | 'silence' | 'not-mcp' | 'refused' | 'unreadable';

const GATEWAY_STATUSES = [502, 503, 504];

function classify({ connection }: Evidence, failure: Failure): ConnectionProblem {
  if (wantsLogin(failure)) return 'login';
  if (isRateLimit(failure) || GATEWAY_STATUSES.includes(statusOf(failure) ?? 0)) return 'unreachable';
  const { discover, offered } = connection;
  const isVersionError = discover?.kind === 'error' && discover.code === ERROR_CODES.unsupportedVersion;
  if (isVersionError && offered.length > 0 && !offered.some(isRevision)) return 'newer-version';
  switch (failure.kind) {
    case 'spawn':
      return 'not-launched';
    case 'network':
      return failure.code === 'STREAM_ENDED' ? 'not-mcp' : 'unreachable';
    case 'timeout':
      return connection.reached ? 'silence' : 'unreachable';
    case 'http':
      return 'not-mcp';
    case 'error':
      return 'refused';
    default:
      return failure.kind;
  }
}

/** The handshake's failure, if it is of this kind. */
export function handshakeFailure(evidence: Evidence, problem: ConnectionProblem): Failure | undefined {
  const { failure } = evidence.connection;
  return failure && classify(evidence, failure) === problem ? failure : undefined;
}

export function isUntested(evidence: Evidence): boolean {
  return UNTESTED.some((problem) => handshakeFailure(evidence, problem));
}
