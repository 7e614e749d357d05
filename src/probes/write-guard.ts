import { dig, entriesAt, isObject, type Json, type JsonObject } from '../model/json.js';
import { accessOf } from '../rules/access.js';
import { matchSchema } from '../schema/match.js';
import { words } from '../text/words.js';

const ID_WORD = /^(?:ids?|uuids?|guid|identifier|keys?|slug|number)$/;
const UNLIKELY_IDS = [987_654_321, '987654321', 'mcproof-no-such-id'];

/** The inputs by which a tool that may change things is told what to change. */
function targetInputs(tool: Json): string[] {
  if (accessOf(tool) === 'reads') return [];
  const names = entriesAt(tool, 'inputSchema', 'properties').map(([name]) => name);
  return names.filter((name) => ID_WORD.test(words(name).at(-1) ?? ''));
}

/** The id 1 is somebody's record, so a tool that writes is sent one that is unlikely to exist, where its schema allows. */
export function withUnlikelyIds(tool: Json, guessed: JsonObject): JsonObject {
  const schema = dig(tool, 'inputSchema') ?? null;
  let input = guessed;
  for (const name of targetInputs(tool).filter((each) => Object.hasOwn(guessed, each))) {
    const candidates = UNLIKELY_IDS.map((id) => ({ ...input, [name]: Array.isArray(guessed[name]) ? [id] : id }));
    input = candidates.find((each) => matchSchema(schema, each).status === 'valid') ?? input;
  }
  return input;
}

/** Whether a varied input still aims at what the good one did. Varying the id of a tool that writes would hit real records. */
export function keepsTargets(tool: Json, good: JsonObject): (input: JsonObject) => boolean {
  const names = targetInputs(tool);
  const isHarmless = (value: Json | undefined) => value === undefined || isObject(value);
  return (input) =>
    names.every((name) => JSON.stringify(input[name]) === JSON.stringify(good[name]) || isHarmless(input[name]));
}
