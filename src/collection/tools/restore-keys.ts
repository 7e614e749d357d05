import type { KeyMap } from '../../model/api.js';
import { isObject, type Json } from '../../model/json.js';

/** An argument with the keys that the API knows, in place of those that the tool shows. */
export function restoreKeys(value: Json, map: KeyMap | undefined): Json {
  if (!map) return value;
  if (Array.isArray(value)) return value.map((item) => restoreKeys(item, map.items));
  if (!isObject(value)) return value;
  const { properties = {} } = map;
  return Object.fromEntries(
    Object.entries(value).map(([shown, item = null]) => {
      const entry = Object.hasOwn(properties, shown) ? properties[shown] : undefined;
      return [entry?.key ?? shown, restoreKeys(item, entry?.inner)];
    }),
  );
}
