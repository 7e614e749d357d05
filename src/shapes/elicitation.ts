import { dig } from '../model/json.js';
import type { Revision } from '../model/revision.js';
import { strings } from './common.js';
import {
  anyOf,
  arrayOf,
  boolean,
  depending,
  type Fields,
  integer,
  number,
  object,
  oneOf,
  recordOf,
  type Shape,
  string,
  tagged,
} from './shape.js';

const titledOptions = arrayOf(object({ const: string, title: string }));

/** One field of a form, which is a small subset of JSON Schema. */
function formField(revision: Revision): Shape {
  const extended = revision >= '2025-11-25';
  const field = (fields: Fields) => object({ 'title?': string, 'description?': string, ...fields });
  const textField = (fields: Fields) => field({ 'default?': extended && string, ...fields });

  const freeText = textField({
    'minLength?': integer,
    'maxLength?': integer,
    'format?': oneOf('email', 'uri', 'date', 'date-time'),
  });
  const choices = extended
    ? [textField({ enum: strings }), textField({ oneOf: titledOptions })]
    : [textField({ enum: strings, 'enumNames?': strings })];
  const numeric = field({ 'minimum?': number, 'maximum?': number, 'default?': extended && number });
  const multipleChoice = field({
    items: anyOf(object({ type: oneOf('string'), enum: strings }), object({ anyOf: titledOptions })),
    'minItems?': integer,
    'maxItems?': integer,
    'default?': strings,
  });

  return tagged('type', {
    string: anyOf(freeText, ...choices),
    number: numeric,
    integer: numeric,
    boolean: field({ 'default?': boolean }),
    array: extended && multipleChoice,
  });
}

/** The params of `elicitation/create`, with the fields that every request of the revision has. */
export function elicitationParams(revision: Revision, requestFields: Fields): Shape {
  const withModes = revision >= '2025-11-25';
  const form = object({
    ...requestFields,
    // "url" never gets here; it is listed for the message.
    'mode?': withModes && oneOf('form', 'url'),
    message: string,
    requestedSchema: object({
      type: oneOf('object'),
      '$schema?': withModes && string,
      'required?': strings,
      properties: recordOf(formField(revision)),
    }),
  });
  const url = object({
    ...requestFields,
    message: string,
    url: string,
    elicitationId: revision === '2025-11-25' && string,
  });
  return depending((value) => (withModes && dig(value, 'mode') === 'url' ? url : form));
}
