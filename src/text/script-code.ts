const STRING_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
const SETTER =
  /(?:\b(?:environment|globals|collectionVariables|variables)\s*\.\s*set|\bset(?:Environment|Global)Variable)\s*\(\s*(?:(["'`])([^"'`\n]+)\1\s*,)?/g;

/** JavaScript without its comments. */
export function withoutComments(source: string): string {
  return source.replace(STRING_OR_COMMENT, (_, text = '') => text).trim();
}

/** The variables that a Postman script sets. Null stands for one whose name is computed. */
export function variablesSetBy(source: string): (string | null)[] {
  return Array.from(withoutComments(source).matchAll(SETTER), ([, , name]) =>
    name === undefined || name.includes('${') ? null : name,
  );
}
