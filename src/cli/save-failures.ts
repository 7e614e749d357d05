import { existsSync } from 'node:fs';
import { writeFile } from '../files/write-file.js';
import { toJson } from '../formats/json.js';
import type { ServerReport } from '../model/report.js';
import { tell } from './terminal.js';

/** Writes the valid arguments that made a tool fail, in the form that `--args` reads. */
export async function saveFailures(file: string, { tools, findings }: ServerReport): Promise<void> {
  const serious = findings.filter(({ severity, subject }) => severity !== 'info' && subject.kind === 'tool');
  const failed = new Set(serious.map(({ subject, arguments: sent }) => JSON.stringify([subject.name, sent])));
  const entries = tools.flatMap(({ name, calls }) => {
    const inputs = calls.map((call) => call.arguments).filter((input) => failed.delete(JSON.stringify([name, input])));
    return inputs.length > 0 ? [[name, inputs]] : [];
  });
  // The file may be the only record of a fault that has since been fixed.
  if (entries.length === 0 && existsSync(file)) tell(`no call failed, so ${file} was left as it is`);
  else await writeFile(file, toJson(Object.fromEntries(entries)));
}
