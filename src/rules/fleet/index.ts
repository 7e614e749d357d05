import type { RuleInfo } from '../rule.js';
import { unusableEntry } from './unusable-entry.js';

export const fleetRules: readonly RuleInfo[] = [unusableEntry];
