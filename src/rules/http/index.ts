import type { Rule } from '../rule.js';
import { acceptRefused } from './accept-refused.js';
import { corsHeaderNotExposed } from './cors-header-not-exposed.js';
import { corsPreflightRefused } from './cors-preflight-refused.js';
import { corsWideOpen } from './cors-wide-open.js';
import { falseContentEncoding } from './false-content-encoding.js';
import { getNot405 } from './get-not-405.js';
import { hostRejected } from './host-rejected.js';
import { legacySseAtMcpUrl } from './legacy-sse-at-mcp-url.js';
import { mirroredHeadersUnchecked } from './mirrored-headers-unchecked.js';
import { notificationNot202 } from './notification-not-202.js';
import { originNotValidated } from './origin-not-validated.js';
import { originRefusalNot403 } from './origin-refusal-not-403.js';
import { redirect } from './redirect.js';
import { secondClientRefused } from './second-client-refused.js';
import { securityHeadersMissing } from './security-headers-missing.js';
import { sessionLost } from './session-lost.js';
import { staleSessionNot404 } from './stale-session-not-404.js';
import { streamBuffered } from './stream-buffered.js';
import { streamCompressed } from './stream-compressed.js';
import { wrongContentType } from './wrong-content-type.js';

export const httpRules: Rule[] = [
  acceptRefused,
  falseContentEncoding,
  getNot405,
  hostRejected,
  legacySseAtMcpUrl,
  mirroredHeadersUnchecked,
  notificationNot202,
  redirect,
  secondClientRefused,
  sessionLost,
  staleSessionNot404,
  streamBuffered,
  streamCompressed,
  wrongContentType,
  corsHeaderNotExposed,
  corsPreflightRefused,
  corsWideOpen,
  originNotValidated,
  originRefusalNot403,
  securityHeadersMissing,
];
