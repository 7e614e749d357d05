import type { Failure, ProcessExit } from './exchange.js';

/** What further launches showed about a server that would not start. */
export type StartCause =
  | { kind: 'content-length' }
  | { kind: 'unflushed' }
  | { kind: 'symlink'; link: string; resolved: string }
  | { kind: 'directory'; worksIn: string };

/** How the opening of the connection went. */
export interface Connection {
  /** What `server/discover` got, when that was not a modern greeting. */
  discover: Failure | { kind: 'other-result' } | null;
  /** The versions that the server's answers to the handshake offered. */
  offered: string[];
  /** Why no handshake worked. */
  failure: Failure | null;
  cause: StartCause | null;
  /** A revision that `initialize` refused outright, although an older one then worked. */
  refused: { version: string; failure: Failure } | null;
  /** Why a modern server did not accept `initialize`. */
  legacyFailure: Failure | null;
  /** Whether anything was there: a process that started, or a socket that connected. */
  reached: boolean;
  /** Whether credentials were given, and held back because of a redirect. */
  credentials: 'none' | 'sent' | 'dropped';
}

/** What became of the server's processes. */
export interface Lifecycle {
  starts: number;
  /** New processes or connections after a crash or hang. */
  restarts: number;
  /** Each time that the process ended by itself after a handshake, with the last method that it was sent. */
  exits: { method: string; exit: ProcessExit }[];
  /** The full path of a bare command that a minimal PATH does not have. */
  commandOffPath: string | null;
  /** Null when it was not tested. */
  exit: { onEndOfInput: boolean; waitedMs: number; orphans: string[] } | null;
}

/** The end of a request whose result matters only in that there was one. */
export type Answer = Failure | { kind: 'result'; status?: number };

export type UnknownAnswer = Failure | { kind: 'result'; says: 'is-error' | 'error-text' | 'nothing' | 'success' };

/** The answers to requests that test the protocol itself. What is absent was not asked. */
export interface Conduct {
  unknownMethod?: Answer;
  /** A tool, a resource and a cursor that don't exist. */
  unknowns?: Partial<Record<'tool' | 'resource' | 'cursor', UnknownAnswer>>;
  /** Legal forms of a list request that failed where another form worked. */
  refusedForms?: { method: string; form: RequestForm; failure: Failure }[];
  /** One method for each declared capability that has no list. */
  capabilities?: { capability: string; method: string; answer: Answer }[];
  /** `initialize` with a version that does not exist. */
  inventedVersion?: { asked: string; answer: Failure | { kind: 'version'; version: string | null } };
  /** A modern request in a version that does not exist. */
  futureVersion?: Answer;
  /** Modern HTTP requests whose headers were wrong on purpose. */
  wrongHeaders?: { header: string; wrong: 'missing' | 'different'; answer: Answer }[];
}

export type RequestForm = 'no-params' | 'empty-params' | 'meta-params' | 'numeric-string-id' | 'word-id';

export const UNKNOWN_METHOD = 'mcproof/no-such-method';
export const ABSENT_TOOL = 'mcproof_no_such_tool';
