import type { Rule } from '../rule.js';
import { noSecurityContact } from './no-security-contact.js';
import { noTerms } from './no-terms.js';

export const governanceRules: Rule[] = [noSecurityContact, noTerms];
