import type { Rule } from '../rule.js';
import { brokenPattern } from './broken-pattern.js';
import { danglingRef } from './dangling-ref.js';
import { duplicateEnumValue } from './duplicate-enum-value.js';
import { invalid } from './invalid.js';
import { invalidHeaderParameter } from './invalid-header-parameter.js';
import { noParametersAnywhere } from './no-parameters-anywhere.js';
import { notFullyChecked } from './not-fully-checked.js';
import { nullableKeyword } from './nullable-keyword.js';
import { requiredUndefined } from './required-undefined.js';

export const schemaRules: Rule[] = [
  invalid,
  danglingRef,
  brokenPattern,
  invalidHeaderParameter,
  requiredUndefined,
  duplicateEnumValue,
  nullableKeyword,
  noParametersAnywhere,
  notFullyChecked,
];
