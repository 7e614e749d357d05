import type { Subject } from '../model/finding.js';

/** A hit's message for a subject that may be the server, which has no name to read on from. */
export function sentence({ name }: Subject, predicate: string): string {
  return name === null ? `The server ${predicate}` : predicate;
}
