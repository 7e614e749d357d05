import type { CheckId } from './checks.js';
import type { Failure, WireFault } from './exchange.js';
import type { Json, JsonObject, Problem } from './json.js';
import type { LimitName } from './limits.js';
import type { Revision } from './revision.js';

export type TransportName = 'stdio' | 'streamable-http' | 'sse';

export type ListName = 'tools' | 'resources' | 'resourceTemplates' | 'prompts';

export interface List {
  /** As served: an item may be anything. */
  items: Json[];
  ms: number;
  /** What was wrong with the pages, their items aside. */
  problems: Problem[];
  /** Why paging ended early. */
  stop?: { kind: 'failed'; failure: Failure; page: number } | { kind: 'loop'; cursor: string } | { kind: 'limit' };
}

/** What a server said of itself in one era. */
export interface Listing {
  /** The revision that its messages are judged by. */
  revision: Revision;
  /** The version that it named. Null for a manifest that names none. */
  version: string | null;
  advertised: string[];
  serverInfo: Json;
  capabilities: JsonObject;
  instructions: string | null;
  /** From the start of the process or connection to the handshake's reply. Null for a manifest. */
  readyMs: number | null;
  /** What was wrong with the handshake's result. */
  problems: Problem[];
  lists: Partial<Record<ListName, List>>;
}

export interface LimitReached {
  limit: LimitName | 'max-calls' | 'rate-limit';
  /** What we were doing. */
  during: string;
  /** The checks that it cut short. */
  checks: CheckId[];
}

/** Everything that was observed, as plain JSON. Rules see nothing else. */
export interface Evidence {
  target: { kind: 'stdio' | 'http' | 'manifest'; label: string };
  transport: TransportName | null;
  /** One for each era that the server speaks, newest first. Empty when no handshake worked. */
  listings: Listing[];
  faults: WireFault[];
  limits: LimitReached[];
}

export function emptyEvidence(target: Evidence['target']): Evidence {
  return { target, transport: null, listings: [], faults: [], limits: [] };
}
