import type { Rule } from '../rule.js';
import { challengeMissing } from './challenge-missing.js';
import { issuerMismatch } from './issuer-mismatch.js';
import { malformedMetadata } from './malformed-metadata.js';
import { manualRegistration } from './manual-registration.js';
import { metadataUnreadable } from './metadata-unreadable.js';
import { noPkce } from './no-pkce.js';
import { noResourceMetadata } from './no-resource-metadata.js';
import { resourceMismatch } from './resource-mismatch.js';
import { rootOnlyMetadata } from './root-only-metadata.js';
import { unsafeAddress } from './unsafe-address.js';

/** The rules that judge how a client finds out where to log in. */
export const metadataRules: Rule[] = [
  challengeMissing,
  noResourceMetadata,
  metadataUnreadable,
  malformedMetadata,
  resourceMismatch,
  rootOnlyMetadata,
  issuerMismatch,
  unsafeAddress,
  noPkce,
  manualRegistration,
];
