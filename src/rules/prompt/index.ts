import type { Rule } from '../rule.js';
import { duplicateName } from './duplicate-name.js';
import { malformed } from './malformed.js';

export const promptRules: Rule[] = [malformed, duplicateName];
