import type { Answer } from './connection.js';

export interface Hop {
  status: number;
  from: string;
  to: string;
}

/** An event stream that the MCP endpoint opened. */
export interface StreamTiming {
  /** What asked for it: a JSON-RPC method, or `GET`. */
  request: string;
  encoding: string | null;
  /** From its headers to its first bytes, or null if none came. */
  firstBytesMs: number | null;
  /** Whether the last bytes to arrive left an event unfinished, and silence followed. */
  endsMidEvent: boolean;
  saysNoBuffering: boolean;
}

/** What lies between a client and a remote server, and how the server keeps sessions. What is absent was not seen. */
export interface Deployment {
  /** The redirects of the first request that had any. */
  redirects: Hop[];
  /** The `Server` or `Via` header of a reverse proxy. */
  proxy: string | null;
  /** The first stream for each kind of request. */
  streams: StreamTiming[];
  /** The label on a body that was not compressed. */
  falseEncoding?: string;
  /** A stream that had to say something at once, and didn't. */
  stall?: { request: string; waitedMs: number; cause: 'compression' | 'unknown' };
  /** Where on the same host an MCP server answered, when the URL itself had none. */
  foundAt?: string;
  /** The answer to a legacy GET for the session's own stream. */
  standaloneStream?: { status: number; contentType: string | null };
  secondClient?: { when: 'meanwhile' | 'afterwards'; answer: Answer }[];
  /** One session, used over several new connections. */
  sessionLoss?: { lost: number; tried: number };
  /** The status for a session id that the server never gave out. */
  staleSessionStatus?: number;
}

export function emptyDeployment(): Deployment {
  return { redirects: [], proxy: null, streams: [] };
}
