const WORDS = `account archive balance branch budget calendar campaign channel comment contract customer dashboard
  document event folder forecast invoice label ledger meeting milestone order payment project receipt release report
  schedule shipment supplier survey ticket`.split(/\s+/);

/** No two tools share a description or a schema, so that no cache makes a long list cheap. */
function toolAt(index) {
  const [thing, owner, filter] = [1, 32, 1024].map((step) => WORDS[Math.floor(index / step) % WORDS.length]);
  const name = `list_${thing}_by_${owner}_${index}`;
  const properties = {
    [`${owner}_id`]: { type: 'string', description: `The id of the ${owner} whose ${thing} records to list.` },
    limit: { type: 'integer', minimum: 1, maximum: 100 + index, description: `The most to return, to ${100 + index}.` },
    state: { type: 'string', enum: ['open', 'closed', `with_${filter}`], description: 'Only records in this state.' },
  };
  return {
    name,
    description: `Lists the ${thing} records of one ${owner} in workspace ${index}, newest first, each with its ${filter}.`,
    inputSchema: { type: 'object', properties, required: [`${owner}_id`] },
    annotations: { readOnlyHint: true },
  };
}

/** A server that does next to no work, so that the time is the client's. Returns undefined for a notification. */
export function answerer(toolCount) {
  const tools = Array.from({ length: toolCount }, (_, index) => toolAt(index));
  const serverInfo = { name: 'bench', version: '1.0.0' };
  const results = {
    initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo },
    ping: {},
    'tools/list': { tools },
  };
  return ({ id, method }) => {
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'No method' } };
    return id === undefined ? undefined : JSON.stringify({ jsonrpc: '2.0', id, ...outcome });
  };
}
