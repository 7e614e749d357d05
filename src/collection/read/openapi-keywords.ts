import { isObject, type Json, type JsonObject, sortKeys } from '../../model/json.js';
import { typeOf } from '../../schema/values.js';

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']);
const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const BOUNDS = [
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
] as const;

/** The keywords that hold no schema, as 2020-12 spells them. Malformed ones, and OpenAPI's own, are left out. */
export function plainKeywords(source: JsonObject): JsonObject {
  const schema: JsonObject = {};
  const types = typesOf(source);
  if (types.length > 0) schema.type = types.length === 1 ? types[0] : types;
  const description = source.description ?? source.title;
  if (typeof description === 'string' && description.trim()) schema.description = description.trim();
  if (typeof source.format === 'string') schema.format = source.format;
  const isBytes =
    source.contentMediaType !== undefined &&
    !source.contentEncoding &&
    !/^text\/|json|xml/.test(String(source.contentMediaType));
  if (source.type === 'file' || isBytes) schema.format = 'binary';
  if (typeof source.pattern === 'string' && isUsablePattern(source.pattern)) schema.pattern = source.pattern;
  for (const key of COUNTS) if (Number.isInteger(source[key]) && Number(source[key]) >= 0) schema[key] = source[key];
  for (const [inclusive, exclusive] of BOUNDS) {
    if (typeof source[inclusive] === 'number')
      schema[source[exclusive] === true ? exclusive : inclusive] = source[inclusive];
    if (typeof source[exclusive] === 'number') schema[exclusive] = source[exclusive];
  }
  if (typeof source.multipleOf === 'number' && source.multipleOf > 0) schema.multipleOf = source.multipleOf;
  for (const key of ['uniqueItems', 'deprecated']) if (source[key] === true) schema[key] = true;
  if (source.const !== undefined) schema.const = source.const;

  const fitting = (values: Json[]) => distinct(values.flatMap((value) => asType(value, types)));
  const choices = Array.isArray(source.enum) ? fitting(source.enum) : [];
  if (choices.length > 0) schema.enum = choices;
  const allowed = (values: Json[]) =>
    fitting(values).filter((value) => choices.length === 0 || typeof value === 'object' || choices.includes(value));
  const [byDefault] = allowed(source.default === undefined ? [] : [source.default]);
  if (byDefault !== undefined && byDefault !== null) schema.default = byDefault;
  const given = [source.example, source['x-example'], ...(Array.isArray(source.examples) ? source.examples : [])];
  const examples = allowed(given.filter((value) => value !== undefined && value !== null) as Json[]);
  if (examples.length > 0) schema.examples = examples.slice(0, 1);
  return schema;
}

export function isNullable(source: JsonObject): boolean {
  return source.nullable === true || source['x-nullable'] === true;
}

function typesOf(source: JsonObject): string[] {
  const written = [source.type].flat().map((type) => (type === 'file' ? 'string' : String(type).toLowerCase()));
  const types = written.filter((type) => TYPES.has(type));
  if (types.length === 0 && isObject(source.properties)) types.push('object');
  if (types.length === 0 && source.items !== undefined) types.push('array');
  if (types.length > 0 && isNullable(source)) types.push('null');
  return [...new Set(types)];
}

function isUsablePattern(pattern: string): boolean {
  try {
    // Validators compile with the `u` flag, and refuse the whole tool when that fails.
    return new RegExp(pattern, 'u') && !/^\/.*\/[a-z]*$/.test(pattern);
  } catch {
    return false;
  }
}

/** YAML makes a number of an unquoted `2024`, and authors quote `"10"`. What can't be of the type is dropped. */
function asType(value: Json, types: string[]): Json[] {
  const fits = (candidate: Json) =>
    types.includes(typeOf(candidate)) || (types.includes('integer') && Number.isInteger(candidate));
  if (types.length === 0 || fits(value)) return [value];
  if (typeof value === 'object') return [];
  if (typeof value !== 'string') return [String(value)].filter(fits);
  return /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?|true|false)$/.test(value) ? [JSON.parse(value)].filter(fits) : [];
}

function distinct(values: Json[]): Json[] {
  return [...new Map(values.map((value) => [JSON.stringify(sortKeys(value)), value])).values()];
}
