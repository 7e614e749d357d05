import type { LoginFailure } from '../../model/oauth.js';

type Refused = Extract<LoginFailure, { kind: 'refused' }>;

export const STEP_NAMES = {
  registration: 'registration endpoint',
  authorization: 'authorization endpoint',
  token: 'token endpoint',
} as const;

export function refusesLoopback(failure: LoginFailure): failure is Refused {
  if (failure.kind !== 'refused' || failure.step !== 'registration') return false;
  const { status, error, description } = failure;
  return error === 'invalid_redirect_uri' || (status === 400 && /redirect[ _]ur[il]/i.test(`${error} ${description}`));
}

/** An endpoint that the metadata names, but that is not there. */
export function isMissingEndpoint(failure: LoginFailure): failure is Refused {
  return failure.kind === 'refused' && failure.error === null && [404, 405].includes(failure.status ?? 0);
}

/** Whether a login failed through the fault of the server or its issuer, which a rule of its own then reports. */
export function isServersFault(failure: LoginFailure): boolean {
  const isPlainFault = ['mix-up', 'malformed', 'redirected'].includes(failure.kind);
  return isPlainFault || [refusesLoopback, isMissingEndpoint].some((test) => test(failure));
}

export function quoteRefusal({ error, description }: Refused): string | undefined {
  return [error, description].filter(Boolean).join(': ') || undefined;
}
