import type { Rule } from '../rule.js';
import { duplicateName } from './duplicate-name.js';
import { getFailed } from './get-failed.js';
import { malformed } from './malformed.js';
import { malformedResult } from './malformed-result.js';
import { notExercised } from './not-exercised.js';

export const promptRules: Rule[] = [duplicateName, getFailed, malformedResult, malformed, notExercised];
