import Ajv from 'ajv';
import Ajv2020 from 'ajv/dist/2020.js';
import { readCorpusJson } from '../support/corpus.js';

const has = (...keys) => ({ type: 'object', required: keys });

/** Every place where the oracle departs from the published JSON schemas. */
const CORRECTIONS = {
  // The generator dropped null and fractions; schema.ts has both.
  jsonValueIsAnyJson(types) {
    if (types.JSONValue) types.JSONValue = {};
  },
  // Every schema.ts says so in a comment, and only the newest JSON schema has it.
  atMostHundredCompletions(types) {
    types.CompleteResult.properties.completion.properties.values.maxItems = 100;
  },
  // JSON-RPC, which every message must follow, gives an error a null id when the request's could not be read.
  // The transport pages allow an error with no id from 2025-03-26 on, two revisions before the schema does.
  errorMayLackAnId(types, revision) {
    const reply = types.JSONRPCErrorResponse ?? types.JSONRPCError;
    reply.properties.id = { anyOf: [reply.properties.id, { type: 'null' }] };
    if (revision >= '2025-03-26') reply.required = ['jsonrpc', 'error'];
  },
  // The kinds of message are open objects, so a bad request would pass as a notification with one more key.
  kindsOfMessageDoNotOverlap(types) {
    const [success, failure] = types.JSONRPCError
      ? [types.JSONRPCResponse, types.JSONRPCError]
      : [types.JSONRPCResultResponse, types.JSONRPCErrorResponse];
    success.not = has('error');
    failure.not = has('result');
    types.JSONRPCRequest.not = { anyOf: [has('result'), has('error')] };
    types.JSONRPCNotification.not = { anyOf: [has('id'), has('result'), has('error')] };
  },
  // Prose: a resultType that the client doesn't know is invalid, and we declare no extension.
  coreResultsAreComplete(types) {
    for (const [name, type] of Object.entries(types)) {
      if (!type.properties?.resultType || name === 'Result') continue;
      type.properties.resultType = { const: name === 'InputRequiredResult' ? 'input_required' : 'complete' };
    }
  },
  // Prose: it must carry at least one of the two.
  inputRequiredAsksForSomething(types) {
    if (types.InputRequiredResult) types.InputRequiredResult.anyOf = [has('inputRequests'), has('requestState')];
  },
};

/** The official schema of a revision: its types as published, and a way to validate against the corrected ones. */
export function officialSchema(revision) {
  const published = readCorpusJson('spec', revision, 'schema.json');
  const home = published.$defs ? '$defs' : 'definitions';
  const corrected = structuredClone(published);
  for (const correct of Object.values(CORRECTIONS)) correct(corrected[home], revision);
  const ajv = new (published.$defs ? Ajv2020 : Ajv)({ strict: false, validateFormats: false });
  ajv.addSchema(corrected, 'mcp');
  return { types: published[home], accepts: (type, value) => ajv.validate(`mcp#/${home}/${type}`, value) };
}
