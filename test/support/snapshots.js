import { tool } from './evidence.js';

const snapshot = (fields) => ({
  name: 'notes',
  clientCapabilities: [],
  complete: true,
  checks: {},
  findings: [],
  instructions: null,
  tools: [tool()],
  prompts: [],
  resourceTemplates: [],
  ...fields,
});

export const comparing = (before, after) => ({ before: snapshot(before), after: snapshot(after) });

/** The usual tool with some fields replaced, before and after. */
export const editing = (before, after) => comparing({ tools: [tool(before)] }, { tools: [tool(after)] });

export const taking = (properties, required = []) => ({ inputSchema: { type: 'object', properties, required } });
