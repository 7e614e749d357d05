import type { Rule } from '../rule.js';
import { invalidUri } from './invalid-uri.js';
import { malformed } from './malformed.js';
import { malformedResult } from './malformed-result.js';
import { notExercised } from './not-exercised.js';
import { readFailed } from './read-failed.js';
import { unknownMishandled } from './unknown-mishandled.js';

export const resourceRules: Rule[] = [
  invalidUri,
  malformedResult,
  malformed,
  notExercised,
  readFailed,
  unknownMishandled,
];
