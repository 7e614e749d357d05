import type { Rule } from '../rule.js';
import { crash } from './crash.js';
import { emptyResult } from './empty-result.js';
import { errorAsSuccess } from './error-as-success.js';
import { hang } from './hang.js';
import { listedToolUnknown } from './listed-tool-unknown.js';
import { malformedResult } from './malformed-result.js';
import { notExercised } from './not-exercised.js';
import { protocolError } from './protocol-error.js';
import { slow } from './slow.js';
import { structuredContentMismatch } from './structured-content-mismatch.js';
import { structuredContentMissing } from './structured-content-missing.js';
import { toolError } from './tool-error.js';
import { unhandledException } from './unhandled-exception.js';
import { validArgumentsRejected } from './valid-arguments-rejected.js';

export const callRules: Rule[] = [
  crash,
  emptyResult,
  errorAsSuccess,
  hang,
  listedToolUnknown,
  malformedResult,
  notExercised,
  protocolError,
  slow,
  structuredContentMismatch,
  structuredContentMissing,
  toolError,
  unhandledException,
  validArgumentsRejected,
];
