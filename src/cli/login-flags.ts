import { type Command, InvalidArgumentError, Option } from 'commander';
import { LOGIN_LIMITS, type LoginOptions, TOKEN_AUTH_METHODS, type TokenAuthMethod } from '../model/oauth.js';
import { UsageError } from '../model/usage-error.js';
import { tell } from './terminal.js';

export interface LoginFlags {
  oauth?: boolean;
  login?: boolean;
  clientCredentials?: boolean;
  open?: boolean;
  clientId?: string;
  issuer?: string;
  clientSecretEnv?: string;
  tokenAuthMethod?: TokenAuthMethod;
  scope?: string[];
  callbackPort?: number;
  oauthTimeout?: number;
}

const BROWSER_FLAGS = ['open', 'callbackPort', 'oauthTimeout'] as const;
const CLIENT_FLAGS = ['clientSecretEnv', 'tokenAuthMethod'] as const;
const DETAIL_FLAGS = ['clientId', 'issuer', 'scope', ...CLIENT_FLAGS, ...BROWSER_FLAGS] as const;
const LONGEST_WAIT = LOGIN_LIMITS.longestWaitMs / 1000;

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It should be a port from 1 to 65535.');
}

function wait(text: string): number {
  if (Number(text) > 0 && Number(text) <= LONGEST_WAIT) return Number(text);
  throw new InvalidArgumentError(`It should be a number of seconds above 0, at most ${LONGEST_WAIT}.`);
}

function scopes(text: string, earlier: string[] = []): string[] {
  const named = text.trim().split(/ +/);
  if (named.every((scope) => /^[!#-[\]-~]+$/.test(scope))) return [...new Set([...earlier, ...named])];
  throw new InvalidArgumentError('It should be a scope: visible ASCII, with no quote or backslash.');
}

export function addLoginOptions(command: Command): void {
  const method = 'how the client proves itself; client_secret_basic by default with a secret';
  command
    .optionsGroup('Login:')
    .option('--oauth', 'log in through a browser if the server asks, and check it with the token')
    .option('--login', 'the same as --oauth')
    .option('--open', 'open the login link in a browser, besides printing it')
    .option('--client-credentials', 'log in as the client itself, with no browser')
    .option('--client-id <id>', 'a registered client or the URL of its metadata, instead of registering one')
    .option('--issuer <url>', 'the authorization server, exactly as the server names it')
    .option('--client-secret-env <name>', "the variable that holds the client's secret")
    .addOption(new Option('--token-auth-method <method>', method).choices(TOKEN_AUTH_METHODS))
    .option('--scope <scope>', "ask for this instead of the server's choice (repeatable)", scopes)
    .option('--callback-port <port>', 'the port of http://127.0.0.1:PORT/oauth/callback; any free one by default', port)
    .option('--oauth-timeout <seconds>', `the wait for the login (default: ${LOGIN_LIMITS.usualWaitMs / 1000})`, wait);
}

function refuseAny(flags: LoginFlags, keys: readonly (keyof LoginFlags)[], why: string): void {
  const key = keys.find((each) => flags[each] !== undefined);
  if (key) throw new UsageError(`--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} ${why}`);
}

/** What was given is repeated only if it looks like a variable's name, since it may be the secret itself. */
function secretIn(variable: string): { variable: string; value: string } {
  const value = Object.hasOwn(process.env, variable) ? process.env[variable] : undefined;
  if (value) return { variable, value };
  const named = /^[A-Z_]+\d{0,2}$|^[A-Z][A-Z\d]{0,11}(?:_[A-Z\d]{1,12})+$/.test(variable) ? variable : 'a variable';
  throw new UsageError(`--client-secret-env names ${named}, which is empty or not set`);
}

function clientOf(flags: LoginFlags): LoginOptions['client'] {
  const { clientId: id, clientSecretEnv, issuer } = flags;
  if (id === undefined) {
    refuseAny(flags, ['clientCredentials', ...CLIENT_FLAGS], 'needs --client-id');
    return undefined;
  }
  if (id.trim() === '') throw new UsageError('--client-id is empty');
  if (issuer === undefined) throw new UsageError('--client-id needs --issuer: the authorization server that knows it');
  if (clientSecretEnv === undefined) {
    refuseAny(flags, ['clientCredentials'], 'needs --client-secret-env');
    if ((flags.tokenAuthMethod ?? 'none') === 'none') return { id, authMethod: 'none' };
    throw new UsageError(`--token-auth-method ${flags.tokenAuthMethod} needs --client-secret-env`);
  }
  if (flags.tokenAuthMethod === 'none') {
    throw new UsageError('--token-auth-method none and --client-secret-env contradict each other');
  }
  return { id, authMethod: flags.tokenAuthMethod ?? 'client_secret_basic', secret: secretIn(clientSecretEnv) };
}

function checkIssuer(issuer: string | undefined): void {
  if (issuer === undefined || (URL.canParse(issuer) && /^https?:\/\/[^/@?#]+(?:\/[^?#]*)?$/i.test(issuer))) return;
  throw new UsageError('--issuer should be an https:// URL with no user name, query or fragment');
}

async function openInBrowser(link: string, secretVariable = ''): Promise<void> {
  const { spawn } = await import('node:child_process');
  const { [secretVariable]: _, ...env } = process.env;
  const [command, ...args] =
    process.platform === 'win32'
      ? [`${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\rundll32.exe`, 'url.dll,FileProtocolHandler']
      : [process.platform === 'darwin' ? 'open' : 'xdg-open'];
  await new Promise((resolve, reject) => {
    spawn(command as string, [...args, link], { env, stdio: 'ignore', detached: true })
      .once('error', reject)
      .once('exit', (code) => (code ? reject(code) : resolve(code)))
      .unref();
  });
}

/** Undefined when no login was asked for. */
export function loginOptionsOf(flags: LoginFlags): LoginOptions | undefined {
  if (!flags.oauth && !flags.login && !flags.clientCredentials) {
    refuseAny(flags, DETAIL_FLAGS, 'needs --oauth');
    return undefined;
  }
  if (flags.clientCredentials) refuseAny(flags, BROWSER_FLAGS, 'is for a browser, and --client-credentials uses none');
  checkIssuer(flags.issuer);
  const client = clientOf(flags);
  return {
    grant: flags.clientCredentials ? 'client_credentials' : 'authorization_code',
    issuer: flags.issuer,
    client,
    scopes: flags.scope ?? [],
    callbackPort: flags.callbackPort,
    waitMs: flags.oauthTimeout === undefined ? LOGIN_LIMITS.usualWaitMs : flags.oauthTimeout * 1000,
    opensBrowser: flags.open ?? false,
    onLink(link, wasRegistered) {
      if (wasRegistered) tell('registered a client for this login; the registration may stay at the provider');
      tell('to log in, open this link in a browser on this machine:');
      process.stderr.write(`${link}\n`);
      if (!flags.open) return;
      openInBrowser(link, client?.secret?.variable).catch(() => tell('no browser could be opened; use the link above'));
    },
  };
}
