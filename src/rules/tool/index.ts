import type { Rule } from '../rule.js';
import { contradictoryAnnotations } from './contradictory-annotations.js';
import { destructiveUnlabelled } from './destructive-unlabelled.js';
import { duplicateName } from './duplicate-name.js';
import { falseReadOnly } from './false-read-only.js';
import { invalidAnnotation } from './invalid-annotation.js';
import { invalidName } from './invalid-name.js';
import { malformed } from './malformed.js';
import { misplacedAnnotation } from './misplaced-annotation.js';
import { needlesslyDestructive } from './needlessly-destructive.js';
import { noAnnotations } from './no-annotations.js';
import { noDescription } from './no-description.js';
import { paid } from './paid.js';
import { powerful } from './powerful.js';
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
  falseReadOnly,
  destructiveUnlabelled,
  contradictoryAnnotations,
  noAnnotations,
  needlesslyDestructive,
  powerful,
  paid,
];
