import type { Revision } from '../model/revision.js';
import { anyObject, arrayOf, between, type Fields, number, object, oneOf, type Shape, string } from './shape.js';

export const strings = arrayOf(string);
export const role = oneOf('user', 'assistant');
export const priority = between(number, 0, 1);

/** `_meta` on definitions and content. Results and params have always had it. */
export function metaField(revision: Revision): Fields {
  return { '_meta?': revision >= '2025-06-18' && anyObject };
}

export function nameFields(revision: Revision): Fields {
  return { name: string, 'title?': revision >= '2025-06-18' && string };
}

export function iconsField(revision: Revision): Fields {
  const icon = object({ src: string, 'mimeType?': string, 'sizes?': strings, 'theme?': oneOf('light', 'dark') });
  return { 'icons?': revision >= '2025-11-25' && arrayOf(icon) };
}

/** The annotations of resources and content. Those of tools are another thing. */
export function annotations(revision: Revision): Shape {
  return object({
    'audience?': arrayOf(role),
    'priority?': priority,
    'lastModified?': revision >= '2025-06-18' && string,
  });
}
