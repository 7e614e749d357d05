import type { Json } from '../model/json.js';
import { LIMITS, LimitError } from '../model/limits.js';
import { UsageError } from '../model/usage-error.js';
import { scanJson } from '../text/scan-json.js';
import { readText } from './read-text.js';

/** A file may hold several messages' worth, a few levels down. */
const FILE_BOUNDS = { values: 5 * LIMITS.messageValues, depth: 2 * LIMITS.messageDepth };

function checkBoundsAndKeys(text: string, origin: string): void {
  try {
    const { duplicateKey } = scanJson(text, FILE_BOUNDS);
    if (duplicateKey !== undefined)
      throw new UsageError(`${origin}: ${duplicateKey} is given twice, so one would be lost`);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    throw new UsageError(
      `${origin} ${error.limit === 'messageDepth' ? 'is nested too deeply' : 'holds too many values'}`,
    );
  }
}

async function parseLeniently(text: string, origin: string): Promise<Json> {
  const { parseTree, getNodeValue, printParseErrorCode, stripComments } = await import('jsonc-parser');
  checkBoundsAndKeys(stripComments(text, ' '), origin);
  const errors: import('jsonc-parser').ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [problem] = errors;
  if (tree && !problem) return JSON.parse(JSON.stringify(getNodeValue(tree)));
  const lines = text.slice(0, problem?.offset).split('\n');
  const cause = problem
    ? printParseErrorCode(problem.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
    : 'no value';
  throw new UsageError(
    `${origin}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: not valid JSON (${cause})`,
  );
}

/** Comments and trailing commas are fine. `origin` names the text in errors. */
export async function parseJson(text: string, origin: string): Promise<Json> {
  if (text.trim() === '') throw new UsageError(`${origin} is empty`);
  try {
    checkBoundsAndKeys(text, origin);
    return JSON.parse(text);
  } catch {
    return parseLeniently(text, origin);
  }
}

export async function readJson(file: string): Promise<Json> {
  return parseJson(await readText(file), file);
}
