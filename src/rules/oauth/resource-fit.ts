import { stringAt } from '../../model/json.js';
import type { OAuthEvidence } from '../../model/oauth.js';
import { httpUrl, isThisMachine } from './addresses.js';
import { RESOURCE_PATH, resourceMetadata } from './metadata.js';

/**
 * Best first. `origin`: the bare origin, in the root document. `spelling`: a trailing slash or another name for this
 * machine. `parent`: a path above the endpoint.
 */
const FITS = ['exact', 'origin', 'spelling', 'parent', 'other'] as const;

type Fit = (typeof FITS)[number];

const withSlash = ({ pathname }: URL) => pathname.replace(/\/?$/, '/');

function fitOf(resource: URL, endpoint: URL, isRootDocument: boolean, oauth: OAuthEvidence): Fit {
  const isSameOrigin = resource.origin === endpoint.origin;
  const isAlias =
    resource.protocol === endpoint.protocol &&
    resource.port === endpoint.port &&
    [resource, endpoint].every((url) => isThisMachine(url, oauth));
  if (!(isSameOrigin || isAlias) || !withSlash(endpoint).startsWith(withSlash(resource))) return 'other';
  if (isSameOrigin && resource.pathname === endpoint.pathname) return 'exact';
  if (isRootDocument && resource.pathname === '/') return isSameOrigin ? 'origin' : 'spelling';
  return withSlash(resource) === withSlash(endpoint) ? 'spelling' : 'parent';
}

/** How the metadata's `resource` fits the server's URL, before or after redirects. Undefined when there is none. */
export function resourceFit(oauth: OAuthEvidence): Fit | undefined {
  const lookup = resourceMetadata(oauth);
  const stated = stringAt(lookup?.document, 'resource');
  if (!lookup || stated === undefined) return undefined;
  const resource = httpUrl(stated);
  const isRootDocument = httpUrl(lookup.url)?.pathname.replace(/\/$/, '') === RESOURCE_PATH;
  const fits = [oauth.url, oauth.typedUrl].flatMap((address) => {
    const endpoint = httpUrl(address);
    return resource && endpoint ? fitOf(resource, endpoint, isRootDocument, oauth) : [];
  });
  return FITS.find((fit) => fits.includes(fit)) ?? 'other';
}
