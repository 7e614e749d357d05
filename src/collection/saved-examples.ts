import type { ApiTool } from '../model/api.js';
import { arrayAt, dig, type Json, type JsonObject } from '../model/json.js';
import { matchSchema } from '../schema/match.js';

function savedValue(schema: Json | undefined): Json | undefined {
  return arrayAt(schema, 'examples')[0] ?? dig(schema, 'default') ?? dig(schema, 'const') ?? arrayAt(schema, 'enum')[0];
}

/** One call for each tool whose required inputs all have a saved value. The server fills in the optional ones. */
export function savedExamples(tools: ApiTool[]): Map<string, JsonObject[]> {
  const calls = tools.flatMap(({ name, definition: { inputSchema = {} } }): [string, JsonObject[]][] => {
    const entries = arrayAt(inputSchema, 'required').flatMap((key) => {
      const value = savedValue(dig(inputSchema, 'properties', String(key)));
      return value === undefined ? [] : [[key, value]];
    });
    const input: JsonObject = Object.fromEntries(entries);
    return matchSchema(inputSchema, input).status === 'invalid' ? [] : [[name, [input]]];
  });
  return new Map(calls);
}
