import type { Rule } from '../rule.js';
import { corsHeaderNotExposed } from './cors-header-not-exposed.js';
import { corsPreflightRefused } from './cors-preflight-refused.js';
import { corsWideOpen } from './cors-wide-open.js';
import { originNotValidated } from './origin-not-validated.js';
import { originRefusalNot403 } from './origin-refusal-not-403.js';
import { securityHeadersMissing } from './security-headers-missing.js';

export const exposureRules: Rule[] = [
  corsHeaderNotExposed,
  corsPreflightRefused,
  corsWideOpen,
  originNotValidated,
  originRefusalNot403,
  securityHeadersMissing,
];
