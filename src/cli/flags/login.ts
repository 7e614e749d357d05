import { LOGIN_LIMITS, type LoginOptions } from '../../model/oauth.js';
import { UsageError } from '../../model/usage-error.js';
import type { LoginFlags } from '../options/login.js';
import { openInBrowser } from '../output/browser.js';
import { tell } from '../output/terminal.js';

const BROWSER_FLAGS = ['open', 'callbackPort', 'oauthTimeout'] as const;
const CLIENT_FLAGS = ['clientSecretEnv', 'tokenAuthMethod'] as const;
const DETAIL_FLAGS = ['clientId', 'issuer', 'scope', ...CLIENT_FLAGS, ...BROWSER_FLAGS] as const;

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
