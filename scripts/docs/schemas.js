import { createGenerator } from 'ts-json-schema-generator';

function schemaOf(path, type, title, additionalProperties) {
  const options = { path, type, additionalProperties, skipTypeCheck: true, topRef: false, expose: 'export' };
  const { $schema, ...schema } = createGenerator(options).createSchema(type);
  return { $schema, title, ...schema };
}

/** The published schemas by name, made from the types so that the two can't drift apart. */
export function schemas() {
  return {
    // Open, because later releases may add fields.
    report: schemaOf('src/model/report.ts', 'Report', 'mcproof report', true),
    config: schemaOf('src/model/settings.ts', 'Settings', 'mcproof.config.json', false),
  };
}
