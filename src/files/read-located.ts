import type { Json } from '../model/json.js';
import { UsageError } from '../model/usage-error.js';
import { parseJson } from './read-json.js';

/** A file's value, and where its members stand. */
export interface Located {
  value: Json;
  lineOf(keys: string[]): number | null;
}

const TOML_KEY = /"((?:[^"\\]|\\.)*)"|'([^']*)'|([\w-]+)/g;

export async function locateJson(text: string, file: string): Promise<Located> {
  const value = await parseJson(text, file);
  const { parseTree, findNodeAtLocation } = await import('jsonc-parser');
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return {
    value,
    lineOf(keys) {
      const member = tree && findNodeAtLocation(tree, keys)?.parent;
      return member ? text.slice(0, member.offset).split('\n').length : null;
    },
  };
}

/** The full key that each line opens or sets. The parser keeps no positions. */
function tomlKeysByLine(text: string): string[][] {
  const keysIn = (dotted = '') => Array.from(dotted.matchAll(TOML_KEY), (key) => key[1] ?? key[2] ?? key[3] ?? '');
  let table: string[] = [];
  return text.split('\n').map((line) => {
    const header = /^\s*\[+([^\]]+)\]+\s*(?:#.*)?$/.exec(line);
    if (header) table = keysIn(header[1]);
    return header ? table : [...table, ...keysIn(/^([^#=]+)=/.exec(line)?.[1])];
  });
}

export async function locateToml(text: string, file: string): Promise<Located> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    // Through JSON, so that a date is text like any other value.
    const value: Json = JSON.parse(JSON.stringify(parse(text)));
    const lines = tomlKeysByLine(text);
    const lineOf = (keys: string[]): number | null =>
      lines.findIndex((line) => keys.every((key, depth) => line[depth] === key)) + 1 ||
      (keys.length > 1 ? lineOf(keys.slice(0, -1)) : null);
    return { value, lineOf };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold a credential.
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new UsageError(`${file}, line ${error.line}, column ${error.column}: not valid TOML (${cause})`);
  }
}
