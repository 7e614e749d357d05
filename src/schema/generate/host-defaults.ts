import { isObject, type Json } from '../../model/json.js';
import { type LinkedSchema, withBranches } from '../refs.js';
import { isEqual, stringsIn } from '../values.js';
import type { SchemaNode } from '../walk.js';
import { withReservedHosts } from './hosts.js';
import { hostOdds } from './meaning.js';
import { choicesOf, type Shape, subschemasOf, valuesOf } from './shape.js';

/** Whether a server would use a real host of its own accord if this property were left out. */
export function defaultsToRealHost(
  schema: LinkedSchema,
  nodes: Shape,
  name: string,
  seen = new Set<SchemaNode>(),
): boolean {
  const fresh = nodes.filter((node) => seen.size < seen.add(node).size);
  const shape = withBranches(schema, fresh);
  const defaults = valuesOf(shape, 'default');
  if (defaults.some((value) => namesRealHost(schema, value, shape, name))) return true;
  // An object that needs no input may be built from its properties' defaults without saying so.
  const mayBeBuilt =
    defaults.length > 0 ? defaults.some(isObject) : valuesOf(shape, 'required').flatMap(stringsIn).length === 0;
  return (
    mayBeBuilt &&
    subschemasOf(shape, 'properties').some((node) => defaultsToRealHost(schema, [node], node.name ?? '', seen))
  );
}

function namesRealHost(schema: LinkedSchema, value: Json | undefined, shape: Shape, name: string): boolean {
  if (shape.some((node) => choicesOf([node])?.some((choice) => isEqual(choice, value)))) return false;
  if (typeof value === 'string') return withReservedHosts(value, hostOdds(shape, name)) !== value;
  if (Array.isArray(value)) {
    const items = withBranches(schema, [...subschemasOf(shape, 'items'), ...subschemasOf(shape, 'prefixItems')]);
    return value.some((item) => namesRealHost(schema, item, items, name));
  }
  if (!isObject(value)) return false;
  return Object.entries(value).some(([key, child]) => {
    const declared = subschemasOf(shape, 'properties').filter((node) => node.name === key);
    if (declared.length === 0 && withReservedHosts(key, 'unlikely') !== key) return true;
    return namesRealHost(schema, child, withBranches(schema, declared), key);
  });
}
