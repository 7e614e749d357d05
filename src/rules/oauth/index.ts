import type { Rule } from '../rule.js';

export const oauthRules: Rule[] = [];
