import { parseJson } from '../../files/read-json.js';
import { readText } from '../../files/read-text.js';
import type { Json } from '../../model/json.js';
import { LIMITS } from '../../model/limits.js';
import { UsageError } from '../../model/usage-error.js';
import { scanJson } from '../../text/scan-json.js';

const BOUNDS = { values: 5 * LIMITS.messageValues, depth: 2 * LIMITS.messageDepth };
const MOST_ALIASES = 10_000;

interface Reading {
  /** For files whose values are all text, where YAML would turn `007` or `1.10` into another number. */
  keepsSpelling?: boolean;
}

/** JSON or YAML, whatever the file is called. Of a key given twice the last wins, as it does in Postman. */
export async function readDocument(file: string, reading: Reading = {}): Promise<Json> {
  const text = await readText(file);
  if (!/^\s*(?:[{[]|\/[/*]|$)/.test(text)) return parseYaml(text, file, reading);
  try {
    return parseBounded(text);
  } catch {
    return parseJson(text, file);
  }
}

function parseBounded(text: string): Json {
  scanJson(text, BOUNDS);
  return JSON.parse(text);
}

async function parseYaml(text: string, file: string, { keepsSpelling }: Reading): Promise<Json> {
  const { parseAllDocuments, visit, Scalar } = (await import('yaml')).default;
  const documents = parseAllDocuments(text, { uniqueKeys: false, merge: true, logLevel: 'silent' });
  const [document, second] = documents.filter(({ contents }) => contents && String(contents) !== 'null');
  if (!document) throw new UsageError(`${file} is empty`);
  const [problem] = document.errors;
  if (problem) {
    const cause = problem.message.split(/ at line \d|\n/)[0];
    throw new UsageError(`${file}, line ${problem.linePos?.[0].line ?? 1}: not valid JSON or YAML (${cause})`);
  }
  if (second) throw new UsageError(`${file} holds several YAML documents; give one`);
  if (keepsSpelling) {
    visit(document, {
      Scalar(_, node) {
        if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
      },
      Map(_, { flow, range }) {
        // Without quotes, `{{token}}` is a map within a map.
        const source = flow && range ? text.slice(range[0], range[1]) : '';
        return /^\{\{[^{}]+\}\}$/.test(source) ? new Scalar(source) : undefined;
      },
    });
  }
  try {
    return parseBounded(JSON.stringify(document.toJS({ maxAliasCount: MOST_ALIASES })));
  } catch {
    throw new UsageError(`${file} has a YAML alias that is undefined or circular, or is nested too deeply`);
  }
}
