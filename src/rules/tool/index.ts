import type { Rule } from '../rule.js';
import { duplicateName } from './duplicate-name.js';
import { invalidAnnotation } from './invalid-annotation.js';
import { invalidName } from './invalid-name.js';
import { malformed } from './malformed.js';
import { misplacedAnnotation } from './misplaced-annotation.js';
import { noDescription } from './no-description.js';
import { thinDescription } from './thin-description.js';
import { undescribedParameter } from './undescribed-parameter.js';

export const toolRules: Rule[] = [
  malformed,
  invalidAnnotation,
  misplacedAnnotation,
  invalidName,
  duplicateName,
  noDescription,
  thinDescription,
  undescribedParameter,
];
