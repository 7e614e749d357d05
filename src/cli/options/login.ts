import { type Command, InvalidArgumentError, Option } from 'commander';
import { LOGIN_LIMITS, TOKEN_AUTH_METHODS, type TokenAuthMethod } from '../../model/oauth.js';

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
