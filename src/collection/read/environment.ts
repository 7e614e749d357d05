import { readDocument } from '../../files/read-document.js';
import { dig, isObject } from '../../model/json.js';
import { UsageError } from '../../model/usage-error.js';
import { keyOf, keyValues, textOf, variablesOf } from './values.js';

const PREFIX = 'MCPROOF_VAR_';

export interface Supplied {
  variables: Map<string, string>;
  /** The values that the environment file marks as secret. */
  secrets: string[];
}

/** The environment file's variables, then `MCPROOF_VAR_<name>`. */
export async function suppliedVariables(file: string | undefined): Promise<Supplied> {
  const supplied = file === undefined ? { variables: new Map(), secrets: [] } : await readEnvironment(file);
  for (const [name, value = ''] of Object.entries(process.env))
    if (name.startsWith(PREFIX) && name !== PREFIX) supplied.variables.set(name.slice(PREFIX.length), value);
  return supplied;
}

async function readEnvironment(file: string): Promise<Supplied> {
  const { value: document, problemAt } = await readDocument(file, { numbers: 'spelled' });
  const keys = dig(document, 'values') ? ['values'] : ['environment', 'values'];
  const values = dig(document, ...keys);
  if (Array.isArray(values)) {
    const keyless = values.findIndex((entry) => !isObject(entry) || (entry.key ?? entry.name) === undefined);
    if (keyless !== -1) throw await problemAt([...keys, keyless], 'each of "values" needs a "key" and a "value"');
    const secrets = keyValues(values).filter((entry) => entry.type === 'secret' || entry.secret === true);
    return { variables: variablesOf(values), secrets: secrets.map(({ value }) => textOf(value)) };
  }
  const nested = keyValues(document).find(({ value }) => typeof value === 'object' && value !== null);
  if (isObject(document) && !nested) return { variables: variablesOf(document), secrets: [] };
  const neither = 'not a Postman environment or a flat JSON object of names and values';
  if (!nested || !isObject(document)) throw new UsageError(`${file} is ${neither}`);
  throw await problemAt(
    [keyOf(nested)],
    `${JSON.stringify(keyOf(nested))} holds more than one value, so this is ${neither}`,
  );
}
