import type { TokenAuthMethod } from '../model/oauth.js';
import type { CallLevel, ClientCapability } from '../model/options.js';

type ToolArguments = Readonly<Record<string, unknown>>;

/** The command line's options in camelCase. Give exactly one of `url`, `command`, `manifest` and `replay`. */
export interface CheckOptions {
  /** A Streamable HTTP or HTTP+SSE server. */
  url?: string | URL;
  /** What starts a stdio server: its words, or one line that is split without a shell. */
  command?: string | readonly string[];
  /** The path of a saved tool list. */
  manifest?: string;
  /** The path of evidence saved by `record`. */
  replay?: string;

  /** For a URL. Each is `Name: value`. */
  header?: readonly string[];
  /** For a URL. Refuses every address that is not public. */
  publicOnly?: boolean;
  /** For a URL. The path of a PEM file with another certificate authority to trust. */
  ca?: string;
  /** For a command. Each is `NAME=VALUE`, or `NAME` to pass on this process's value. */
  env?: readonly string[];
  /** Gives the command only PATH, HOME and the like, plus `env`. */
  cleanEnv?: boolean;
  /** Where to start the command. */
  cwd?: string;
  /** The wait for each answer, in seconds. */
  timeout?: number;
  /** The wait for the handshake, in seconds. */
  startupTimeout?: number;

  /** Which tools to call, `read-only` by default. Calls are real. */
  calls?: CallLevel;
  /** The same as `calls: 'none'`. */
  lookOnly?: boolean;
  /** Calls nothing, and fills in `installAdvice`. */
  beforeInstall?: boolean;
  /** The same as `calls: 'owner'`. */
  owner?: boolean;
  /** Calls destructive tools too. Implies `calls: 'all'`. */
  allowDestructive?: boolean;
  /** Globs. Calls only these of the allowed tools. */
  only?: readonly string[];
  /** Globs. Never calls these tools. */
  skip?: readonly string[];
  /** Real arguments by tool name, or the path of a JSON file that holds them. */
  args?: string | Readonly<Record<string, ToolArguments | readonly ToolArguments[]>>;
  /** Generates optional arguments too. */
  includeOptional?: boolean;
  maxCalls?: number;
  /** What to declare and answer as a client. */
  clientCapabilities?: readonly ClientCapability[];
  /** Also tries edge values and random ones, and shrinks what fails. */
  fuzz?: boolean;
  /** Fuzzes with the same cases as the run that reported this seed. */
  seed?: number;
  /** The random cases for each tool. */
  fuzzRuns?: number;

  /** Logs in as the client itself. Needs `clientId`, `issuer` and `clientSecretEnv`. */
  clientCredentials?: boolean;
  clientId?: string;
  /** The authorization server, exactly as the server names it. */
  issuer?: string;
  /** The name of the variable that holds the client's secret. */
  clientSecretEnv?: string;
  tokenAuthMethod?: TokenAuthMethod;
  scope?: readonly string[];

  /** The clients whose verdicts count toward `outcome`, or `all`. */
  client?: readonly string[];
  /** The name that clients put before tool names. */
  serverName?: string;
  /** Rule ids to leave out of the report and the score. */
  ignore?: readonly string[];
  /** Fails on warnings too. */
  strict?: boolean;
  /** Fails below this score, instead of on any error. */
  failUnder?: number;
  /** Leaves all names and text from the server out of the report. */
  redact?: boolean;
  /** Where to save the masked evidence, for `replay`. */
  record?: string;
  /** Where to save the valid arguments that failed, for `args`. */
  saveFailures?: string;

  /** The path of a baseline. Fails on new errors or a lower score, instead of on any error. */
  baseline?: string;
  /** With `baseline`, fails when a tool's behaviour changed or it was removed. */
  failOnToolChange?: boolean;
  /** With `baseline`, fails on any change. */
  failOnAnyChange?: boolean;
  /** Compares with the last run and saves this one. Off unless this or `historyDir` is given. */
  history?: boolean;
  historyDir?: string;

  /** Ends the check. The promise rejects with the signal's reason once the server's processes have gone. */
  signal?: AbortSignal;
  /** Told what the check is doing, in words meant for people. If it throws, the check ends with that error. */
  onProgress?: (activity: string) => void;
}
