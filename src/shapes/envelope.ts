import type { Json } from '../model/json.js';
import type { Revision } from '../model/revision.js';
import {
  allOf,
  anyObject,
  arrayOf,
  depending,
  has,
  integer,
  nullable,
  object,
  oneOf,
  type Shape,
  string,
  stringOrInteger,
  wrong,
} from './shape.js';

const jsonrpc = oneOf('2.0');
const requestOrNotification = object({ jsonrpc, 'id?': stringOrInteger, method: string, 'params?': anyObject });
const success = object({ jsonrpc, id: stringOrInteger, result: anyObject });
const ambiguous = allOf(object({ jsonrpc }), () => wrong('has both "result" and "error"'));
const empty = allOf(object({ jsonrpc }), () => wrong('has no "result", "error" or "method"'));

const isReply = (message: Json) => has(message, 'result') || has(message, 'error');

function singleMessage(revision: Revision): Shape {
  const failure = object({
    jsonrpc,
    // When the request's id could not be read, JSON-RPC demands null, and MCP since 2025-03-26 lets it be left out.
    [revision >= '2025-03-26' ? 'id?' : 'id']: nullable(stringOrInteger),
    error: object({ code: integer, message: string }),
  });
  return depending((message) => {
    if (has(message, 'result')) return has(message, 'error') ? ambiguous : success;
    if (has(message, 'error')) return failure;
    return has(message, 'method') ? requestOrNotification : empty;
  });
}

export function envelope(revision: Revision): Shape {
  const single = singleMessage(revision);
  // The only revision with batches.
  if (revision !== '2025-03-26') return single;
  const batch = arrayOf(single);
  return (value) => {
    if (!Array.isArray(value)) return single(value);
    const problems = batch(value);
    const mixed = problems.length === 0 && value.some(isReply) && !value.every(isReply);
    return mixed ? wrong('is a batch that mixes replies with requests or notifications') : problems;
  };
}
