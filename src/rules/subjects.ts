import type { Subject } from '../model/finding.js';

export const SERVER: Subject = { kind: 'server', name: null, path: null };

export function toolSubject(name: string): Subject {
  return { kind: 'tool', name, path: null };
}

/** The same for two subjects that differ only in their path. */
export function ownerOf({ kind, name }: Subject): string {
  return JSON.stringify([kind, name]);
}

/** A hit's message for a subject that may be the server, which has no name to read on from. */
export function sentence({ name }: Subject, predicate: string): string {
  return name === null ? `The server ${predicate}` : predicate;
}
