import type { Target } from './target.js';

/** Where a server is named: a client's config, a list of targets, a manifest or a collection. */
export interface Origin {
  file: string;
  line: number | null;
}

/** One of the servers that a file names. */
export interface Entry {
  /** What the file calls it. Without one, the report has the server's own name. */
  name: string | null;
  origin: Origin;
  target: Target | Unusable;
}

/** A line of `--targets`. */
export interface ListEntry extends Entry {
  /** The line as it was written, credentials included. */
  text: string;
  /** The variables that were filled in. */
  variables: Map<string, string>;
}

/** An entry that can't be checked. Its words go into the report as they are, so they hold no credential. */
export interface Unusable {
  kind: 'unusable';
  label: string;
  problem: string;
  fix?: string;
}
