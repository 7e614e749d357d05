import type { Rule } from '../rule.js';
import { malformed } from './malformed.js';

export const resourceRules: Rule[] = [malformed];
