import type { Evidence } from '../../model/evidence.js';
import type { OAuthEvidence } from '../../model/oauth.js';
import { duration } from '../../model/phrases.js';
import { OUTAGE_STATUSES } from './bad-token-not-401.js';
import { isServersFault } from './blame.js';
import { advertisedIssuers, documentOf, issuerDocuments, lookupsOf, mayBeHidden, offersOAuth } from './metadata.js';
import { tokenRefusal } from './refusal.js';
import { claimsOAuth } from './severity.js';

/** Whether there was evidence to pass the login setup on. */
export function loginReach({ oauth }: Evidence): 'tested' | 'not-applicable' | { untested: string } {
  if (!oauth) return 'not-applicable';
  if (!claimsOAuth(oauth)) {
    if (!oauth.lockedAt) return { untested: 'the metadata is for another URL, and no request asked for a login' };
    if (oauth.headersWorked) return 'not-applicable';
    return { untested: 'no protected-resource metadata was found' };
  }
  const failure = oauth.login?.failure;
  if (failure && isServersFault(failure)) return 'tested';

  if (!oauth.issuers.some(documentOf) && lookupsOf(oauth).some(mayBeHidden)) {
    return { untested: 'the login metadata could not be reached' };
  }
  if (failure && failure.kind !== 'unusable-metadata') return { untested: 'the login did not complete' };
  if (!oauth.challenge) return { untested: 'no bad token was tried, as no request that is safe to repeat was refused' };
  const wasAnswered = oauth.dummy && !OUTAGE_STATUSES.includes(oauth.dummy.answer.status);
  return wasAnswered ? 'tested' : { untested: 'the server gave no answer to a bad token' };
}

function waysToRegister(oauth: OAuthEvidence): string {
  const documents = issuerDocuments(oauth);
  const ways = [
    ...(documents.some((each) => each.client_id_metadata_document_supported === true) ? ['CIMD'] : []),
    ...(documents.some((each) => each.registration_endpoint) ? ['DCR'] : []),
  ];
  return ways.length > 0 ? ` (advertised: ${ways.join(' and ')})` : '';
}

function* limitationsOf(evidence: Evidence, oauth: OAuthEvidence): Iterable<string> {
  const { login, issuers } = oauth;
  const advertised = advertisedIssuers(oauth).length;
  if (advertised > issuers.length)
    yield `Only ${issuers.length} of the ${advertised} authorization servers were checked.`;
  if (!oauth.dummy) yield 'How the server answers a bad token was not checked.';
  if (!login) {
    const flag = oauth.headersWorked ? '--oauth in place of --header' : '--oauth';
    const needs = oauth.lockedAt ? flag : '--oauth, no --header, and a call to a tool that asks for a login';
    yield `Client registration${waysToRegister(oauth)}, the loopback redirect and the token exchange were not checked; that needs ${needs}.`;
    return;
  }
  if (login.client === 'registered')
    yield `A client was registered at ${login.issuer}, and the registration may stay there.`;
  if (!login.issued) return;
  if (login.grant === 'client_credentials') yield 'Client registration and the browser login were not checked.';
  else if (login.client === 'given') yield 'Client registration was not checked, since a client was given.';
  yield "A vendor's own login may fail where this one worked: it uses another client, redirect address and network. Token refresh was not checked.";
  const { lifetimeSeconds } = login.issued;
  if (lifetimeSeconds !== null && tokenRefusal(evidence)?.isOutright === false) {
    yield `The token was issued for ${duration(lifetimeSeconds * 1000)}, and was not refreshed or given more scopes.`;
  }
}

/** What the check of a login could not show. */
export function loginLimitations(evidence: Evidence): string[] {
  const { oauth } = evidence;
  return oauth && offersOAuth(oauth) ? [...limitationsOf(evidence, oauth)] : [];
}
