import { eraOf, type Revision } from '../model/revision.js';
import { iconsField, nameFields } from './common.js';
import { anyObject, boolean, object, recordOf, type Shape, string } from './shape.js';

const taskCapability = object({
  'list?': anyObject,
  'cancel?': anyObject,
  'requests?': object({ 'tools?': object({ 'call?': anyObject }) }),
});

export function serverInfo(revision: Revision): Shape {
  return object({
    ...nameFields(revision),
    version: string,
    'description?': revision >= '2025-11-25' && string,
    'websiteUrl?': revision >= '2025-11-25' && string,
    ...iconsField(revision),
  });
}

export function capabilities(revision: Revision): Shape {
  return object({
    'tools?': object({ 'listChanged?': boolean }),
    'prompts?': object({ 'listChanged?': boolean }),
    'resources?': object({ 'listChanged?': boolean, 'subscribe?': boolean }),
    'logging?': anyObject,
    'completions?': revision >= '2025-03-26' && anyObject,
    'tasks?': revision === '2025-11-25' && taskCapability,
    'experimental?': recordOf(anyObject),
    'extensions?': eraOf(revision) === 'modern' && recordOf(anyObject),
  });
}
