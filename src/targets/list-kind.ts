import { FileProblem } from '../files/place.js';
import { UsageError } from '../model/usage-error.js';
import { looksLikeUrl } from './url.js';

export interface Line {
  number: number;
  text: string;
}

const CLIENT_CONFIG = /^(?:\{.*)?"(?:mcpServers|servers|context_servers)"\s*:|^\[mcp_servers\b|^mcpServers:/;
const SCRIPT_NAME = /\.(?:sh|bash|zsh|ps1|bat|cmd)$/i;
const DOCUMENT_START = /^(?:\[|\{$|\{.*[[{]$|---$|<)/;
const MARKUP = /^(?:[-*+>|=•<[\]}]|\d+[.)]\s|"[^"]*"\s*[:,;\t]|[\w.-]+(?::(?:\s|$)|\s+=\s))/;
const TABLE_ROW = /^[^\s="']*[,;]|^[^\t]+\t+"?https?:|^[\w ]+[,;] ?"?https?:/;
const SENTENCE = /^[A-Z][a-z']*(?: \p{L}[\p{L}'’-]*[,:]?)+[.?!]?$|\s\p{L}+[.?!:]$/u;
const SMALL_WORD = /(?<=^|\s)(?:the|an?|is|are|of|to|and|that|this|we|you|our|your|for|with|in)(?=\s)/gi;

/** Text, markup or a table's row. It is never run, even if its first word is the name of a program. */
export function isForeign(text: string): boolean {
  if (text.startsWith('{') || looksLikeUrl(text)) return false;
  const unquoted = text.replace(/"[^"]*"|(?<!\w)'[^']*'/g, '""').replace(/\s#.*/, '');
  const smallWords = unquoted.match(SMALL_WORD)?.length ?? 0;
  return MARKUP.test(text) || TABLE_ROW.test(text) || SENTENCE.test(unquoted) || smallWords > 1;
}

/** Lines are run as commands, so a file that was named by mistake must stop here. */
export function refuseOtherKinds(file: string, source: string, lines: Line[]): void {
  const refusal = (line: number, cause: string, fix = 'A list has one URL, command or JSON object a line') =>
    new FileProblem(file, `${cause}, not a list of targets. ${fix}`, line);
  const [first] = lines;
  if (!first) throw new UsageError(`${file} lists no servers`);
  if (source.startsWith('#!') || SCRIPT_NAME.test(file)) throw refusal(1, 'this is a script');
  const config = lines.find(({ text }) => CLIENT_CONFIG.test(text));
  if (config) throw refusal(config.number, "this is a client's config", 'Use --config for it');
  if (DOCUMENT_START.test(first.text) && !looksLikeUrl(first.text))
    throw refusal(first.number, 'this starts a JSON, YAML, TOML or XML document');
  const fence = lines.find(({ text }) => /^(?:```|~~~)/.test(text));
  if (fence) throw refusal(fence.number, 'this is Markdown');
  const foreign = lines.filter(({ text }) => isForeign(text));
  if (foreign[0] && foreign.length > lines.length / 2)
    throw refusal(foreign[0].number, 'this reads as text or a table');
}
