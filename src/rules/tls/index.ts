import type { Rule } from '../rule.js';
import { chainIncomplete } from './chain-incomplete.js';
import { expired } from './expired.js';
import { expiresSoon } from './expires-soon.js';
import { invalidCertificate } from './invalid-certificate.js';
import { notTls } from './not-tls.js';
import { notYetValid } from './not-yet-valid.js';
import { obsoleteVersion } from './obsolete-version.js';
import { plainHttp } from './plain-http.js';
import { selfSigned } from './self-signed.js';
import { untrustedAuthority } from './untrusted-authority.js';
import { wrongHost } from './wrong-host.js';

export const tlsRules: Rule[] = [
  chainIncomplete,
  expired,
  expiresSoon,
  invalidCertificate,
  notTls,
  notYetValid,
  obsoleteVersion,
  plainHttp,
  selfSigned,
  untrustedAuthority,
  wrongHost,
];
