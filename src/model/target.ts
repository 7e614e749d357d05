export interface CommandTarget {
  kind: 'stdio';
  command: string;
  args: string[];
  /** The whole environment that the server gets. */
  env: Record<string, string>;
  /** The part of it that the user named. */
  givenEnv: Record<string, string>;
  /** Whether the rest is a minimal environment rather than ours. */
  isClean: boolean;
  cwd: string;
}

export interface UrlTarget {
  kind: 'http';
  url: URL;
  /** Treated as credentials, whatever their names. */
  headers: Record<string, string>;
}

export type LiveTarget = CommandTarget | UrlTarget;

export type Target = LiveTarget | { kind: 'manifest'; file: string } | { kind: 'replay'; file: string };
