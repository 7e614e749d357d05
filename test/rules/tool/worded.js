import { listing, tool } from '../../support/evidence.js';

/** A tool from `name(parameter, …): description`. */
export function wordedTool(line, annotations) {
  const [, name, parameters = '', description] = /^([^(:]+)(?:\((.*?)\))?: ?(.*)$/s.exec(line);
  const properties = Object.fromEntries((parameters.match(/\w+/g) ?? []).map((key) => [key, { type: 'string' }]));
  return tool({ name, description, annotations, inputSchema: { type: 'object', properties } });
}

const linesOf = (text) => text.trim().split(/\n\s*/);

/** Cases for `testRule`, one for each line. Without an expected hit they are quiet cases. */
export function wordedCases(annotations, text, expected) {
  return Object.fromEntries(
    linesOf(text).map((line) => {
      const evidence = listing([wordedTool(line, annotations)]);
      return [`${JSON.stringify(annotations)} ${line}`, expected ? [evidence, expected] : evidence];
    }),
  );
}
