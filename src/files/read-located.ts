import type { Json } from '../model/json.js';
import { parseJson } from './read-json.js';
import { readText } from './read-text.js';

/** A file's value, and where its members stand. */
export interface Located {
  value: Json;
  isToml: boolean;
  /** Null for a member that the file doesn't have. */
  lineOf(keys: (string | number)[]): Promise<number | null>;
}

/** JSON, unless `isToml` says otherwise. */
export async function readLocated(file: string, isToml?: (text: string) => boolean): Promise<Located> {
  const text = await readText(file);
  if (isToml?.(text)) {
    const { parseToml, tomlLines } = await import('./parse-toml.js');
    const value = parseToml(text, file);
    const lineOf = tomlLines(text);
    return { value, isToml: true, lineOf: async (keys) => lineOf(keys) };
  }
  let lineOf: ((keys: (string | number)[]) => number | null) | undefined;
  return {
    value: await parseJson(text, file),
    isToml: false,
    async lineOf(keys) {
      lineOf ??= (await import('./parse-jsonc.js')).jsonLines(text);
      return lineOf(keys);
    },
  };
}
