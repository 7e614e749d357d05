import * as oauth from 'oauth4webapi';
import { stringAt } from '../model/json.js';
import { untilAborted } from '../net/abort.js';
import { toNetworkError } from '../net/errors.js';
import { type Attempt, LoginError } from './attempt.js';
import type { Callback } from './callback.js';
import type { Plan } from './plan.js';
import type { Client } from './register.js';

export interface Authorization {
  /** Validated, and holding a code. */
  answer: URLSearchParams;
  verifier: string;
  redirectUri: string;
}

const step = 'authorization';
const ANSWER_FIELDS = ['code', 'state', 'iss', 'error'];

/** The browser is outside the network guard, so the guard judges the link before anyone sees it. */
export async function checkedEndpoint({ requester, signal }: Attempt, { metadata }: Plan): Promise<URL> {
  const url = new URL(stringAt(metadata, 'authorization_endpoint') ?? '');
  if (url.username || url.password) throw new LoginError({ kind: 'link-refused', reason: 'it holds a user name' });
  const checked = requester.link.client.addressesFor(url).catch((error) => {
    throw new LoginError({ kind: 'link-refused', reason: toNetworkError(error).message });
  });
  await untilAborted(checked, signal);
  url.hash = '';
  return url;
}

async function waitFor(callback: Callback, { options, requester, signal }: Attempt): Promise<URLSearchParams> {
  const expiry = new AbortController();
  const afterMs = options.waitMs;
  const timer = setTimeout(() => expiry.abort(new LoginError({ kind: 'timeout', afterMs })), afterMs);
  try {
    return await requester.offTheClock(untilAborted(untilAborted(callback.answer, expiry.signal), signal));
  } finally {
    clearTimeout(timer);
    callback.close();
  }
}

/** The state comes first, since without it the answer may be anyone's; an error is believed only after the issuer. */
function validated(answer: URLSearchParams, state: string, { issuer, metadata }: Plan, client: Client) {
  if (answer.get('state') !== state) throw new LoginError({ kind: 'wrong-state' });
  const repeated = ANSWER_FIELDS.find((name) => answer.getAll(name).length > 1);
  if (repeated) throw new LoginError({ kind: 'malformed', step, problem: `has more than one ${repeated}` });
  const received = answer.get('iss');
  const promisesIssuer = metadata.authorization_response_iss_parameter_supported === true;
  if (received === null ? promisesIssuer : received !== issuer) throw new LoginError({ kind: 'mix-up', received });
  const [error, code] = [answer.get('error'), answer.get('code')];
  if (error) {
    throw new LoginError({ kind: 'refused', step, status: null, error, description: answer.get('error_description') });
  }
  if (!code) throw new LoginError({ kind: 'malformed', step, problem: 'has neither a code nor an error' });
  return oauth.validateAuthResponse({ issuer }, { client_id: client.id }, new URLSearchParams({ code, state }), state);
}

/** Sends the user to the authorization server, and waits for the code. */
export async function authorize(
  attempt: Attempt,
  plan: Plan,
  { client, callback, endpoint }: { client: Client; callback: Callback; endpoint: URL },
): Promise<Authorization> {
  const { redirectUri } = callback;
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  attempt.keepSecret(state);
  attempt.keepSecret(verifier);
  const link = new URL(endpoint);
  const parameters = {
    response_type: 'code',
    client_id: client.id,
    redirect_uri: redirectUri,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    resource: plan.resource,
    ...(plan.scope && { scope: plan.scope }),
  };
  for (const [name, value] of Object.entries(parameters)) link.searchParams.set(name, value);
  attempt.signal.throwIfAborted();
  attempt.options.onLink(link.href, attempt.record.client === 'registered');
  attempt.progress('Waiting for the login');
  const answer = await waitFor(callback, attempt);
  for (const name of ['code', 'state', 'access_token', 'id_token']) answer.getAll(name).forEach(attempt.keepSecret);
  return { answer: validated(answer, state, plan, client), verifier, redirectUri };
}
