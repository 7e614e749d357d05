import { listing, tool } from '../../support/evidence.js';

/** A server with these tools, each a name or some fields, beside servers that offer those names. */
export function company(tools, others, fields) {
  const definitions = tools.map((each) => tool(typeof each === 'string' ? { name: each } : each));
  return {
    evidence: listing(definitions, fields),
    tools: definitions.map(({ name }) => name),
    others: Object.entries(others).map(([name, names]) => ({ name, tools: names })),
  };
}
