import type { Rule } from '../rule.js';
import { mirroredHeadersUnchecked } from './mirrored-headers-unchecked.js';
import { notificationNot202 } from './notification-not-202.js';
import { wrongContentType } from './wrong-content-type.js';

export const httpRules: Rule[] = [mirroredHeadersUnchecked, notificationNot202, wrongContentType];
