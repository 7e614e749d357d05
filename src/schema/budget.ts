import { isObject, type Json } from '../model/json.js';
import { LIMITS } from '../model/limits.js';

/** What is left for all the schemas of one server, since a limit for each is none for ten thousand. */
interface Budget {
  ms: number;
  /** Of generated arguments. */
  bytes: number;
}

const ofServer = new WeakMap<object, Budget>();
const ofSchema = new WeakMap<object, Budget>();

export function shareBudget(server: object, schemas: (Json | undefined)[]): void {
  const budget = ofServer.get(server) ?? { ms: LIMITS.allSchemasMs, bytes: LIMITS.argumentBytes };
  ofServer.set(server, budget);
  for (const schema of schemas) if (isObject(schema)) ofSchema.set(schema, budget);
}

/** Undefined for a schema that no server listed. */
export function budgetOf(schema: Json | undefined): Budget | undefined {
  return isObject(schema) ? ofSchema.get(schema) : undefined;
}
