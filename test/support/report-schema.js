import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { fromRoot } from './cli.js';

export const publishedSchema = (name) => JSON.parse(readFileSync(fromRoot(`schemas/${name}.json`), 'utf8'));

/** The published schema lets later releases add fields. Today's reports may have none that it lacks. */
const closed = JSON.parse(JSON.stringify(publishedSchema('report')), (key, value) =>
  key !== 'properties' && value?.type === 'object' && value.properties
    ? { additionalProperties: false, ...value }
    : value,
);
const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(closed);

export function schemaErrors(report) {
  return validate(report) ? [] : validate.errors.map(({ instancePath, message }) => `${instancePath} ${message}`);
}
