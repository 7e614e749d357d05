import { childPath, isObject, type Json } from '../model/json.js';

export interface JsonString {
  path: string;
  /** The key that it stands under, or that its array does. */
  key: string;
  text: string;
}

export function* jsonStrings(value: Json | undefined, path = '', key = ''): Iterable<JsonString> {
  if (typeof value === 'string') yield { path, key, text: value };
  else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* jsonStrings(item, childPath(path, index), key);
  } else if (isObject(value)) {
    for (const name of Object.keys(value)) yield* jsonStrings(value[name], childPath(path, name), name);
  }
}
