import { chmodSync, rmSync } from 'node:fs';
import type { Command } from 'commander';
import { fileError } from '../files/file-error.js';
import { writeFile } from '../files/write-file.js';
import { UsageError } from '../model/usage-error.js';
import { EXIT_CODES } from './exit-codes.js';
import { hookCommand } from './hook/command.js';
import { withHookGate } from './hook/gate.js';
import { findPlace, type Place } from './hook/place.js';
import { blockOf, NEW_SCRIPT, readHook } from './hook/script.js';
import { NOT_FOR_HOOKS } from './options/hook.js';
import type { CheckFlags } from './options/types.js';
import { tell } from './output/terminal.js';

async function install(place: Place, command: string, gates: string[]): Promise<void> {
  const { file, prefix } = place;
  const { before, after, hasBlock, isOnlyOurs, obstacle, isDisabled } = readHook(place);
  if (obstacle) {
    const from = prefix ? `, from ${prefix}` : '';
    throw new UsageError(`${file} ${obstacle}, so nothing was changed. Have it run this${from}: ${command}`);
  }
  if (isDisabled && !isOnlyOurs) {
    throw new UsageError(
      `${file} is not executable, so git skips it and nothing was changed. Turn it on with chmod +x, or move it away`,
    );
  }
  await writeFile(file, (isOnlyOurs ? NEW_SCRIPT : before) + blockOf(place, command) + after);
  if (isOnlyOurs) chmodSync(file, 0o755);
  const variables = [...command.matchAll(/"\$\{(\w+):\?\}"|--env (\w+)(?= )/g)].map((match) => match[1] ?? match[2]);
  const lines = [
    `${hasBlock ? 'Updated the check in' : 'Added a check to'} ${file}`,
    `A commit stops if the server can't be tested, or ${gates.join(', or ')}. It runs:`,
    `  ${command}`,
    variables.length > 0 &&
      `These values are not saved in the hook, so set them where you commit: ${[...new Set(variables)].join(', ')}`,
    place.owner && 'The hooks folder is outside this repository. The check runs for this repository only.',
  ];
  process.stdout.write(`${lines.filter(Boolean).join('\n')}\n`);
}

async function remove(place: Place): Promise<void> {
  const { file } = place;
  const { before, after, hasBlock, isOnlyOurs, obstacle } = readHook(place);
  if (obstacle) return tell(`${file} ${obstacle}, so nothing was changed`);
  if (!hasBlock) return tell(`there is no mcproof check in ${file}`);
  try {
    if (isOnlyOurs) rmSync(file);
  } catch (error) {
    throw fileError('write', file, error);
  }
  if (!isOnlyOurs) await writeFile(file, before + after);
  process.stdout.write(`Removed the check from ${file}\n`);
}

export async function runHook(command: Command, serverCommand: string[] | undefined): Promise<number> {
  const [action, ...words] = command.args;
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  if (action === 'remove') {
    if (words.length > 0 || given.length > 0 || serverCommand)
      throw new UsageError('"mcproof hook remove" takes no target or options');
    await remove(findPlace());
    return EXIT_CODES.passed;
  }
  const refused = given.find(({ long = '' }) => NOT_FOR_HOOKS.includes(long));
  if (refused) throw new UsageError(`${refused.long} can't be used in a hook`);
  const { request, gates } = await withHookGate({ words, flags: command.opts<CheckFlags>(), serverCommand });
  const line = await hookCommand(request);
  await install(findPlace(), line, gates);
  return EXIT_CODES.passed;
}
