import type { Rule } from '../rule.js';
import { advertisedVersionRefused } from './advertised-version-refused.js';
import { badCursorMishandled } from './bad-cursor-mishandled.js';
import { bridgeOmitsHeaders } from './bridge-omits-headers.js';
import { cacheHintsMissing } from './cache-hints-missing.js';
import { capabilityWithoutHandler } from './capability-without-handler.js';
import { cursorLoop } from './cursor-loop.js';
import { deprecatedFeature } from './deprecated-feature.js';
import { discoverMishandled } from './discover-mishandled.js';
import { exitOnDiscover } from './exit-on-discover.js';
import { forbiddenRequest } from './forbidden-request.js';
import { listFailed } from './list-failed.js';
import { malformedResult } from './malformed-result.js';
import { nothingOffered } from './nothing-offered.js';
import { outdatedVersion } from './outdated-version.js';
import { requestFormRefused } from './request-form-refused.js';
import { resultTypeMissing } from './result-type-missing.js';
import { slowList } from './slow-list.js';
import { undeclaredCapability } from './undeclared-capability.js';
import { unknownMethodMishandled } from './unknown-method-mishandled.js';
import { unknownVersion } from './unknown-version.js';
import { unrequestedLog } from './unrequested-log.js';
import { unrequestedProgress } from './unrequested-progress.js';
import { unsupportedVersionMishandled } from './unsupported-version-mishandled.js';
import { versionNotNegotiated } from './version-not-negotiated.js';

export const protocolRules: Rule[] = [
  advertisedVersionRefused,
  badCursorMishandled,
  bridgeOmitsHeaders,
  cacheHintsMissing,
  capabilityWithoutHandler,
  cursorLoop,
  deprecatedFeature,
  discoverMishandled,
  exitOnDiscover,
  forbiddenRequest,
  listFailed,
  malformedResult,
  nothingOffered,
  outdatedVersion,
  requestFormRefused,
  resultTypeMissing,
  slowList,
  undeclaredCapability,
  unknownMethodMishandled,
  unknownVersion,
  unrequestedLog,
  unrequestedProgress,
  unsupportedVersionMishandled,
  versionNotNegotiated,
];
