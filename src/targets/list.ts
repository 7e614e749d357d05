import { FileProblem } from '../files/place.js';
import { parseJson } from '../files/read-json.js';
import { readText } from '../files/read-text.js';
import type { ListEntry } from '../model/entry.js';
import type { JsonObject } from '../model/json.js';
import type { NetworkOptions } from '../model/options.js';
import { UsageError } from '../model/usage-error.js';
import { secretValuesOf } from './list-credentials.js';
import { jsonTarget, nameIn } from './list-json.js';
import { type Line, refuseOtherKinds } from './list-kind.js';
import { plainTarget } from './list-plain.js';

function causeOf(error: UsageError): string {
  if (error instanceof FileProblem)
    return error.column ? `it is ${error.problem} at column ${error.column}` : error.problem;
  // The readers that a list shares with the command line word their errors by flag.
  return error.message
    .replace(/^--stdio/, 'the command')
    .replace(/^--(header|cwd)/, 'the $1')
    .replace(/, as in: mcproof.*/, '');
}

async function entryOf(file: string, { number, text }: Line, { publicOnly }: NetworkOptions): Promise<ListEntry> {
  const entry = { name: null as string | null, origin: { file, line: number }, text, variables: new Map() };
  try {
    const fields =
      text.startsWith('{') && ((await parseJson(text.replace(/,$/, ''), file, { numbers: 'spelled' })) as JsonObject);
    if (fields) entry.name = nameIn(fields);
    const target = fields ? jsonTarget(fields, entry.variables) : plainTarget(text);
    if (publicOnly && target.kind === 'stdio') throw new UsageError('--public-only runs no commands');
    // The history and the commands that reproduce findings are made before the list's own masking.
    if (target.kind === 'stdio' || target.kind === 'http') target.hidden = secretValuesOf(entry.variables);
    return { ...entry, target };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const problem = `The line can't be used: ${causeOf(error)}`;
    return { ...entry, target: { kind: 'unusable', label: `${file}:${number}`, problem } };
  }
}

/** Reads `--targets`. A bad line is an entry too, so that it is reported and the rest go on. */
export async function readList(file: string, options: NetworkOptions = {}): Promise<ListEntry[]> {
  const source = await readText(file);
  const lines = source
    .split('\n')
    .map((text, index) => ({ number: index + 1, text: text.trim() }))
    .filter(({ text }) => !/^(?:$|#|\/\/)/.test(text));
  refuseOtherKinds(file, source, lines);
  const entries: ListEntry[] = [];
  for (const line of lines) entries.push(await entryOf(file, line, options));
  return entries;
}
