import { resolve } from 'node:path';
import { prepareToWrite } from '../../files/write-file.js';
import { UsageError } from '../../model/usage-error.js';
import type { CheckFlags } from '../options/types.js';

export function prepareOutputs(flags: CheckFlags, inputs: (string | undefined)[] = []): void {
  if (flags.json && flags.format && flags.format !== 'json') {
    throw new UsageError(`--json and --format ${flags.format} contradict each other`);
  }
  const pathsOf = (files: (string | undefined)[]) => files.flatMap((file) => (file ? resolve(file) : []));
  const { output, html, junit, sarif, summary, record, saveBaseline, saveFailures } = flags;
  const outputs = [output, html, junit, sarif, summary, record, saveBaseline, saveFailures].filter(
    (file) => file !== undefined,
  );
  const baseline = pathsOf([flags.baseline]).filter((path) => path !== pathsOf([flags.saveBaseline])[0]);
  const paths = [...pathsOf([flags.manifest, flags.replay, flags.args, ...inputs, ...outputs]), ...baseline];
  const clash = outputs.find((file) => paths.filter((path) => path === resolve(file)).length > 1);
  if (clash) throw new UsageError(`${clash} is named twice, and would be overwritten`);
  for (const file of outputs) prepareToWrite(file);
}
