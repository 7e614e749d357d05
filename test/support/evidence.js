import { emptyEvidence } from '../../src/model/evidence.js';

/** A tool that no rule objects to, with some fields replaced. `undefined` removes one. */
export function tool(fields = {}) {
  const whole = {
    name: 'get_note',
    description: 'Returns the text of one note, given its id.',
    inputSchema: { type: 'object', properties: { id: { type: 'string', description: 'The id of the note.' } } },
    annotations: { readOnlyHint: true },
    ...fields,
  };
  return JSON.parse(JSON.stringify(whole));
}

/** The evidence of a server that listed these tools and was not called. */
export function listing(tools, { revision = '2025-11-25', transport = null, lists = {}, ...fields } = {}) {
  const asList = (items) => ({ items, ms: 1, problems: [] });
  const evidence = emptyEvidence({ kind: 'manifest', label: 'tools.json' });
  evidence.transport = transport;
  evidence.listings.push({
    revision,
    version: revision,
    advertised: [],
    serverInfo: { name: 'notes', version: '1.0.0' },
    capabilities: { tools: {} },
    instructions: null,
    readyMs: null,
    problems: [],
    conduct: {},
    lists: Object.fromEntries(Object.entries({ tools, ...lists }).map(([name, items]) => [name, asList(items)])),
    ...fields,
  });
  return evidence;
}

/** The evidence of a URL that could not be connected to. */
export function unreached(failure, reached = false) {
  const evidence = emptyEvidence({ kind: 'http', label: 'https://mcp.example.com/mcp' });
  Object.assign(evidence.connection, { failure, reached });
  return evidence;
}
