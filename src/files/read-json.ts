import type { Json } from '../model/json.js';
import { parseClean } from './parse-clean.js';
import { readText } from './read-text.js';
import type { Reading } from './reading.js';

/** Comments and trailing commas are fine. `origin` names the text in errors. */
export async function parseJson(text: string, origin: string, reading: Reading = {}): Promise<Json> {
  const clean = reading.numbers ? undefined : parseClean(text);
  return clean === undefined ? (await import('./parse-jsonc.js')).parseJsonc(text, origin, reading) : clean;
}

export async function readJson(file: string): Promise<Json> {
  return parseJson(await readText(file), file);
}
