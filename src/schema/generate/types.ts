import { stringsIn } from '../values.js';
import { type Shape, valuesOf } from './shape.js';

/** Each type with the keywords that suggest it where `type` is absent, in the order that they are tried. */
const TYPE_HINTS = {
  string: ['pattern', 'minLength', 'maxLength', 'format'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  boolean: [],
  object: ['properties', 'required', 'additionalProperties', 'patternProperties', 'minProperties'],
  array: ['items', 'prefixItems', 'minItems', 'contains'],
  null: [],
};

/** The types that a shape allows, likeliest first. An integer counts as a number. */
export function typesOf(shape: Shape): string[] {
  const declared = valuesOf(shape, 'type').map((types) =>
    stringsIn(types).map((type) => (type === 'integer' ? 'number' : type)),
  );
  const preferred = (declared[0] ?? hintedTypes(shape)).filter((type) => type !== 'null');
  const ordered = new Set([...preferred, ...Object.keys(TYPE_HINTS)]);
  return [...ordered].filter((type) => declared.every((types) => types.includes(type)));
}

/** Without the types that are allowed only because the author left `type` out. */
export function intendedTypes(shape: Shape): string[] {
  const hinted = valuesOf(shape, 'type').length > 0 ? [] : hintedTypes(shape);
  return hinted.length > 0 ? hinted : typesOf(shape);
}

function hintedTypes(shape: Shape): string[] {
  const hinted = Object.entries(TYPE_HINTS).filter(([, hints]) =>
    hints.some((hint) => valuesOf(shape, hint).length > 0),
  );
  return hinted.map(([type]) => type);
}
