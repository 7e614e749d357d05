import { listing, tool } from '../../support/evidence.js';

export const DRAFT_04 = 'http://json-schema.org/draft-04/schema#';
export const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';

/** The evidence of one tool whose input is an object with these keywords. */
export const input = (keywords, options) => listing([tool({ inputSchema: { type: 'object', ...keywords } })], options);

export const output = (keywords, options) =>
  listing([tool({ outputSchema: { type: 'object', ...keywords } })], options);

/** Keywords that give an object the one property `x`. */
export const withX = (schema, keywords = {}) => ({ properties: { x: schema }, ...keywords });

export const at = (path) => ({ kind: 'tool', name: 'get_note', path });
