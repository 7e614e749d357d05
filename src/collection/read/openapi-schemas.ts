import { arrayAt, dig, entriesAt, isObject, type Json, type JsonObject } from '../../model/json.js';
import { isNullable, plainKeywords } from './openapi-keywords.js';
import type { Refs } from './openapi-refs.js';

/** Turns one document's schemas into JSON Schema 2020-12 for requests, each named one once. */
export class Schemas {
  readonly definitions: Record<string, JsonObject> = Object.create(null);
  private readonly keys = new Map<string, string>();
  private readonly pending: [key: string, source: Json][] = [];
  private readonly merging = new Set<JsonObject>();

  constructor(private readonly refs: Refs) {}

  /** With its own `$ref` opened, so that its type and properties can be seen. */
  convert(source: Json | undefined): JsonObject {
    const schema = this.schemaOf(this.flatten(source));
    // A queue, since a chain of references can be longer than the stack is deep.
    for (let next = this.pending.pop(); next; next = this.pending.pop())
      this.definitions[next[0]] = this.schemaOf(next[1]);
    return schema;
  }

  /** One schema from the parts of an `allOf`, which few clients and models read well. */
  private flatten(source: Json | undefined): JsonObject {
    if (!isObject(source) || this.merging.has(source)) return {};
    const { $ref, allOf: _, ...own } = source;
    const parts = [...(typeof $ref === 'string' ? [this.refs.target($ref)] : []), ...arrayAt(source, 'allOf')];
    this.merging.add(source);
    const flat = [...parts.map((part) => this.flatten(part)), own].reduce(merge);
    this.merging.delete(source);
    return flat;
  }

  private reference(ref: string): JsonObject {
    let key = this.keys.get(ref);
    if (key === undefined) {
      const target = this.refs.target(ref);
      if (!isObject(target) || !this.refs.resolve(target)) return {};
      const name = (ref.split('/').at(-1) ?? '').replace(/[^\w.-]+/g, '_') || 'schema';
      key = name in this.definitions ? `${name}_${this.keys.size}` : name;
      this.keys.set(ref, key);
      this.definitions[key] = {};
      this.pending.push([key, target]);
    }
    return { $ref: `#/$defs/${key}` };
  }

  private schemaOf(written: Json | undefined): JsonObject {
    if (!isObject(written)) return {};
    const { $ref, allOf: _, ...beside } = written;
    const parts = [...(typeof $ref === 'string' ? [{ $ref }] : []), ...arrayAt(written, 'allOf')];
    const ref = parts.length === 1 ? dig(parts[0], '$ref') : undefined;
    if (typeof ref === 'string' && !written.properties && !written.required) {
      const { type: _type, ...notes } = plainKeywords(beside);
      const reference = this.reference(ref);
      return { ...(isNullable(written) ? { anyOf: [reference, { type: 'null' }] } : reference), ...notes };
    }
    if (parts.length === 0) return this.withChildren(written);
    // A schema that extends one which holds it would otherwise never end.
    if (this.merging.has(written)) return { type: 'object' };
    const flat = this.flatten(written);
    this.merging.add(written);
    const schema = this.withChildren(flat);
    this.merging.delete(written);
    return schema;
  }

  private withChildren(source: JsonObject): JsonObject {
    const schema = plainKeywords(source);
    const all = entriesAt(source, 'properties');
    const readOnly = new Set(all.filter(([, child]) => this.flatten(child).readOnly === true).map(([key]) => key));
    const writable = all.filter(([key]) => !readOnly.has(key));
    if (all.length > 0)
      schema.properties = Object.fromEntries(writable.map(([key, child]) => [key, this.schemaOf(child)]));
    const required = arrayAt(source, 'required').filter((key) => typeof key === 'string' && !readOnly.has(key));
    if (required.length > 0) schema.required = [...new Set(required)];
    const { additionalProperties: others, items } = source;
    if (isObject(others)) schema.additionalProperties = this.schemaOf(others);
    else if (typeof others === 'boolean' && !source.patternProperties) schema.additionalProperties = others;
    if ([schema.type].flat().includes('array')) {
      const tuple = [...arrayAt(source, 'prefixItems'), ...arrayAt(source, 'items')];
      schema.items = this.schemaOf(tuple.length > 0 ? { anyOf: isObject(items) ? [...tuple, items] : tuple } : items);
    }
    // Without its discriminator, a `oneOf` often has several branches that fit one good value.
    const branches = arrayAt(source, source.oneOf ? 'oneOf' : 'anyOf').map((branch) => this.schemaOf(branch));
    if (branches.length > 0) schema.anyOf = isNullable(source) ? [...branches, { type: 'null' }] : branches;
    if (Array.isArray(schema.enum) && isNullable(source) && !schema.enum.includes(null)) schema.enum.push(null);
    if (Array.isArray(schema.examples)) schema.examples = schema.examples.map((example) => without(example, readOnly));
    return schema;
  }
}

function without(example: Json, keys: ReadonlySet<string>): Json {
  return isObject(example) ? Object.fromEntries(Object.entries(example).filter(([key]) => !keys.has(key))) : example;
}

/** Where the parts disagree the later wins, which errs towards letting the API judge the value. */
function merge(base: JsonObject, part: JsonObject): JsonObject {
  const merged = { ...base, ...part };
  if (base.properties && part.properties) {
    const properties = new Map(entriesAt(base, 'properties'));
    for (const [key, child = {}] of entriesAt(part, 'properties')) {
      const earlier = properties.get(key);
      properties.set(key, earlier && earlier !== child ? { allOf: [earlier, child] } : child);
    }
    merged.properties = Object.fromEntries(properties);
  }
  merged.required = [...arrayAt(base, 'required'), ...arrayAt(part, 'required')];
  // A parent that lists its subtypes says nothing more about one of them.
  if (base.discriminator && !part.discriminator && part.properties)
    return { ...merged, oneOf: part.oneOf, anyOf: part.anyOf };
  return merged;
}
