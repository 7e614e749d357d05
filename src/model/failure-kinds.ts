import { ERROR_CODES } from './error-codes.js';
import type { Failure } from './exchange.js';

export function statusOf(failure: Failure): number | undefined {
  return failure.kind === 'http' || failure.kind === 'error' ? failure.status : undefined;
}

export function wantsLogin(failure: Failure): boolean {
  return statusOf(failure) === 401 || statusOf(failure) === 403;
}

export function isRateLimit(failure: Failure): boolean {
  return statusOf(failure) === 429;
}

/** What a proxy answers while the server behind it is down or restarting. */
export function isOutage(status: number): boolean {
  return status >= 502 && status <= 504;
}

/** These tell of the moment, not of the request. */
export function isPassingTrouble(status: number): boolean {
  return status === 408 || status === 429 || isOutage(status);
}

/** Whether the server went away in the middle of a request. */
export function isCrash(failure: Failure): boolean {
  return failure.kind === 'exit' || failure.kind === 'network';
}

/** Whether the request was stopped by something that says nothing of how the server would have answered. */
export function isInconclusive(failure: Failure): boolean {
  return failure.kind === 'limit' || failure.kind === 'unreadable' || isRateLimit(failure) || wantsLogin(failure);
}

export function isUnknownMethod(failure: Failure): boolean {
  return failure.kind === 'error' && failure.code === ERROR_CODES.methodNotFound;
}

/** Whether the server needs a capability of the client, or a visit from its user, before it can go on. */
export function needsClient(failure: Failure): boolean {
  if (failure.kind !== 'error') return false;
  return failure.code === ERROR_CODES.missingClientCapability || failure.code === ERROR_CODES.urlElicitationRequired;
}

/** How a server of another era or transport refuses an opening, which it may do before it looks for a token. */
export function refusesForm(status: number | undefined): boolean {
  return status === 400 || status === 404 || status === 405;
}
