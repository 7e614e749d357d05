const VARIABLE = /\{\{([^{}]+)\}\}/g;
const URL_PART = /(?<=^|\/)\{\{[^{}]+\}\}(?=$|\/)/g;
const MOST_NESTING = 8;
const LONGEST_VALUE = 65_536;

export function variableNames(text: string): string[] {
  return [...text.matchAll(VARIABLE)].map(([, name = '']) => name);
}

/** The variables that stand for the host or a whole segment of the path, and so can't be empty. */
export function urlPartVariables(url: string): string[] {
  return url.match(URL_PART) ?? [];
}

/** Fills in the variables that have a value, and leaves the rest. */
export function expand(text: string, variables: ReadonlyMap<string, string>): string {
  let expanded = text;
  for (let round = 0; round < MOST_NESTING && expanded.includes('{{') && expanded.length < LONGEST_VALUE; round++)
    expanded = expanded.replace(VARIABLE, (whole, name) => variables.get(name) || whole);
  return expanded;
}
