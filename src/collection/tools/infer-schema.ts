import { isObject, type Json, type JsonObject } from '../../model/json.js';
import { UNQUOTED } from '../read/saved-json.js';
import type { Screen } from './screen.js';

function typeOf(value: Json): string {
  return Array.isArray(value) ? 'array' : typeof value;
}

/**
 * The schema that some examples of one value share. An example shows what is allowed and never what is needed, so
 * nothing is required, `1` allows `1.5`, and null or an unquoted variable allows anything.
 */
export function inferSchema(examples: Json[], screen: Screen): JsonObject {
  const known = examples.filter(
    (value) => value !== null && !(typeof value === 'string' && value.startsWith(UNQUOTED)),
  );
  const types = [...new Set(known.map(typeOf))];
  const [type] = types;
  if (type === undefined || known.length < examples.length) return {};
  if (types.length > 1) {
    return {
      anyOf: types.map((one) =>
        inferSchema(
          known.filter((value) => typeOf(value) === one),
          screen,
        ),
      ),
    };
  }
  if (type === 'array') return { type, items: inferSchema(known.flat(), screen) };
  if (type !== 'object') return { type };
  const members = new Map<string, Json[]>();
  for (const [key, value = null] of known.filter(isObject).flatMap((example) => Object.entries(example))) {
    if (!members.has(key)) members.set(key, []);
    members.get(key)?.push(value);
  }
  const shown = [...members].filter(([key]) => screen.value(key, '') !== undefined);
  return { type, properties: Object.fromEntries(shown.map(([key, values]) => [key, inferSchema(values, screen)])) };
}
