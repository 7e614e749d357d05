import type { Operation } from '../model/api.js';

const BODYLESS = new Set(['GET', 'HEAD', 'COPY', 'PURGE', 'UNLOCK']);

/** Postman drops the body of some methods, unless the request says otherwise. */
export function sendsBody({ method, behavior }: Operation): boolean {
  return !BODYLESS.has(method) || behavior.disableBodyPruning === true;
}
