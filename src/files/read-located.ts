import { type Located, located, locateJson } from './located.js';
import { readText } from './read-text.js';

/** JSON, unless `isToml` says otherwise. */
export async function readLocated(
  file: string,
  isToml?: (text: string) => boolean,
): Promise<Located & { isToml: boolean }> {
  const text = await readText(file);
  if (!isToml?.(text)) return { ...(await locateJson(text, file)), isToml: false };
  const { parseToml, tomlLines } = await import('./parse-toml.js');
  return { ...located(file, parseToml(text, file), async () => tomlLines(text)), isToml: true };
}
