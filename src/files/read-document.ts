import type { Json } from '../model/json.js';
import { parseJson } from './read-json.js';
import { readText } from './read-text.js';
import type { Reading } from './reading.js';

/** JSON or YAML, whatever the file is called. */
export async function readDocument(file: string, reading: Reading = {}): Promise<Json> {
  const text = await readText(file);
  const asYaml = async () => (await import('./parse-yaml.js')).parseYaml(text, file, reading);
  if (!/^(?:[{[]|\/[/*])/.test(text.trimStart())) return asYaml();
  // YAML may start with a brace too. In any other file, it would turn a slip in the JSON into a value.
  return parseJson(text, file, reading).catch((error) => (/\.ya?ml$/i.test(file) ? asYaml() : Promise.reject(error)));
}
