import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

const require = createRequire(import.meta.url);
const OUTPUT = new URL('../../src/generated/', import.meta.url);
const SHARED_VOCABULARIES = ['core', 'applicator', 'validation', 'meta-data', 'content'];

const load = (name) => require(`ajv/dist/refs/json-schema-${name}.json`);
const loadModular = (name, vocabularies) => [
  ...[...SHARED_VOCABULARIES, ...vocabularies].map((vocabulary) => load(`${name}/meta/${vocabulary}`)),
  load(`${name}/schema`),
];

/**
 * One meta-schema that judges a schema's own keywords and not its subschemas. Applying it node by node needs no
 * recursion, reaches whatever a `$ref` points at, and keeps each error next to its cause.
 */
function shallow(documents, subschemaType = ['object', 'boolean']) {
  const merged = (keyword) => Object.assign({}, ...documents.map((document) => document[keyword]));
  const definitions = { ...merged('definitions'), ...merged('$defs') };
  const inline = (value) => {
    if (Array.isArray(value)) return value.map(inline);
    if (typeof value !== 'object' || value === null) return value;
    const ref = [value.$ref, value.$recursiveRef, value.$dynamicRef].find((target) => typeof target === 'string');
    if (ref === '#' || ref === '#meta') return { type: subschemaType };
    if (ref) return inline(definitions[ref.split('/').at(-1)]);
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, inline(child)]));
  };
  const properties = inline(merged('properties'));
  // From draft-06 on, the specification only recommends that an enum be non-empty and free of repeats.
  properties.enum = { type: 'array' };
  // With a declared item type, Ajv checks uniqueness without its deep-equality helper.
  properties.type.anyOf[1].items.type = 'string';
  return { type: 'object', properties };
}

/** Ajv ships no draft-04 meta-schema, so this undoes what draft-06 changed. */
function draft04() {
  const {
    $id,
    const: _,
    contains,
    propertyNames,
    examples,
    ...kept
  } = shallow([load('draft-06')], 'object').properties;
  const names = { ...kept.required, minItems: 1 };
  const schemaOrBoolean = { type: ['object', 'boolean'] };
  return {
    type: 'object',
    properties: {
      ...kept,
      id: $id,
      exclusiveMinimum: { type: 'boolean' },
      exclusiveMaximum: { type: 'boolean' },
      additionalItems: schemaOrBoolean,
      additionalProperties: schemaOrBoolean,
      required: names,
      enum: { type: 'array', minItems: 1 },
      dependencies: { type: 'object', additionalProperties: { anyOf: [{ type: 'object' }, names] } },
    },
    dependencies: { exclusiveMinimum: ['minimum'], exclusiveMaximum: ['maximum'] },
  };
}

const TYPES = `export interface MetaError {
  instancePath: string;
  keyword: string;
  params: { type?: string | string[]; limit?: number; comparison?: string; property?: string; missingProperty?: string };
}
export interface MetaValidator {
  (schema: unknown): boolean;
  errors?: MetaError[] | null;
}
`;

/** Precompiles the meta-schemas, so that Ajv's compiler stays out of the bundle. */
export async function generate() {
  const metaSchemas = {
    draft04: draft04(),
    draft06: shallow([load('draft-06')]),
    draft07: shallow([load('draft-07')]),
    draft2019: shallow(loadModular('2019-09', ['format'])),
    draft2020: shallow(loadModular('2020-12', ['unevaluated', 'format-annotation'])),
  };
  const names = Object.keys(metaSchemas);
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    messages: false,
    strict: false,
    validateFormats: false,
  });
  for (const name of names) ajv.addSchema(metaSchemas[name], name);
  const code = standaloneCode(ajv, Object.fromEntries(names.map((name) => [name, name])));
  if (code.includes('require(')) throw new Error('The meta-schema validators must not need Ajv at run time.');

  await mkdir(OUTPUT, { recursive: true });
  await writeFile(new URL('meta-validators.js', OUTPUT), code);
  const declarations = names.map((name) => `export const ${name}: MetaValidator;\n`).join('');
  await writeFile(new URL('meta-validators.d.ts', OUTPUT), TYPES + declarations);
}
