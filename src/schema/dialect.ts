/** Oldest first. */
const DIALECTS = ['draft-04', 'draft-06', 'draft-07', '2019-09', '2020-12'] as const;

export type Dialect = (typeof DIALECTS)[number];

const DIALECT_URI = /^https?:\/\/json-schema\.org\/(?:draft\/)?([\w-]+)\/schema#?$/;

/** The first and last dialect of each keyword that asserts or holds subschemas, and that some dialect lacks. */
const LIFETIMES = new Map<string, [Dialect, Dialect]>([
  ['dependencies', ['draft-04', 'draft-07']],
  ['additionalItems', ['draft-04', '2019-09']],
  ['$recursiveRef', ['2019-09', '2019-09']],
  ...since('draft-06', ['const', 'contains', 'propertyNames']),
  ...since('draft-07', ['if', 'then', 'else']),
  ...since('2019-09', ['$defs', 'dependentRequired', 'dependentSchemas', 'minContains', 'maxContains']),
  ...since('2019-09', ['unevaluatedItems', 'unevaluatedProperties', 'contentSchema']),
  ...since('2020-12', ['prefixItems', '$dynamicRef']),
]);

function since(first: Dialect, keywords: string[]): [string, [Dialect, Dialect]][] {
  return keywords.map((keyword) => [keyword, [first, '2020-12']]);
}

export function dialectNamed(uri: string): Dialect | 'unknown' {
  const name = DIALECT_URI.exec(uri)?.[1];
  return DIALECTS.find((dialect) => dialect === name) ?? 'unknown';
}

export function hasKeyword(dialect: Dialect, keyword: string): boolean {
  const lifetime = LIFETIMES.get(keyword);
  if (!lifetime) return true;
  const position = DIALECTS.indexOf(dialect);
  return DIALECTS.indexOf(lifetime[0]) <= position && position <= DIALECTS.indexOf(lifetime[1]);
}

/** Up to draft-07, a `$ref` replaces the schema that holds it. */
export function ignoresRefSiblings(dialect: Dialect | 'unknown' | null): boolean {
  return dialect?.startsWith('draft-') ?? false;
}
