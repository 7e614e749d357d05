import type { Json } from './json.js';

/** What a value costs to work through. */
export interface Size {
  values: number;
  /** Of its strings and keys, in UTF-8. */
  bytes: number;
}

/** Rules spell out the path to a value, so one under long keys counts once more for each stretch of this length. */
const PATH_STRETCH = 128;

export function sizeOf(root: Json | undefined): Size {
  const size = { values: 0, bytes: 0 };
  const visit = (value: Json | undefined, pathLength: number): void => {
    size.values += 1 + Math.floor(pathLength / PATH_STRETCH);
    if (typeof value === 'string') size.bytes += Buffer.byteLength(value);
    else if (Array.isArray(value)) for (const item of value) visit(item, pathLength + 2);
    else if (typeof value === 'object' && value !== null) {
      for (const key of Object.keys(value)) {
        size.bytes += Buffer.byteLength(key);
        visit(value[key], pathLength + 1 + key.length);
      }
    }
  };
  visit(root, 0);
  return size;
}
