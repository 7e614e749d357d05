import { Command } from 'commander';
import { PRODUCT } from '../model/product.js';
import { UsageError } from '../model/usage-error.js';
import {
  addCallOptions,
  addChangeGateOptions,
  addChangeOptions,
  addHistoryFolderOption,
  addListingOptions,
  addReportOptions,
  addTargetOptions,
} from './options/check.js';
import { addCollectionActions } from './options/collection.js';
import { addConfigOptions } from './options/config.js';
import { addFleetOptions, addMergeOptions } from './options/fleet.js';
import { helpFooter } from './options/help.js';
import { addHookOptions } from './options/hook.js';
import { addLoginOptions } from './options/login.js';
import { repeated } from './options/values.js';
import { settingsFileOf } from './settings/find.js';

const COMMAND_FLAGS: Record<string, string> = { '--demo': 'demo', '--list-checks': 'rules' };
/** A word that is neither an option nor a URL. */
const PROGRAM_NAME = /^(?!localhost\b)[a-z][\w.-]*$/i;

/** What a command gets besides its flags. */
export interface Invocation {
  /** The words after `--`, if there was one. */
  serverCommand: string[] | undefined;
  signal: AbortSignal;
}

type Runner = (invocation: Invocation) => Promise<number>;

function newCommand(name: string): Command {
  return new Command(name)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .helpOption('-h, --help', 'show this help');
}

/** Each defines its options on the command, and returns what runs once they are parsed. */
const COMMANDS: Record<string, (command: Command) => Runner> = {
  check(command) {
    command
      .name('mcproof')
      .usage('[options] [URL]\n       mcproof [options] -- COMMAND [ARGS...]')
      .description('Test an MCP server: what is broken, why, and how to fix it.')
      .argument('[words...]')
      .version(PRODUCT.version, '-V, --version', 'show the version');
    addTargetOptions(command);
    addLoginOptions(command);
    addCallOptions(command);
    addReportOptions(command);
    addChangeOptions(command);
    addConfigOptions(command);
    addFleetOptions(command);
    return async ({ serverCommand, signal }) =>
      (await import('./check.js')).runCheck({ words: command.args, flags: command.opts(), serverCommand }, signal);
  },
  collection(command) {
    addCollectionActions(command);
    return async ({ signal }) => {
      const action = command.commands.find((each) => each.name() === command.args[0]) as Command;
      return (await import('./collection.js')).runCollection(
        action.name(),
        action.args[0] as string,
        action.opts(),
        signal,
      );
    };
  },
  demo(command) {
    command
      .description('Check a bundled server that is broken on purpose.')
      .option('--before-install', 'show the short answer');
    addReportOptions(command);
    return async (invocation) => (await import('./demo.js')).runDemo(command.opts(), invocation);
  },
  diff(command) {
    command
      .description('Compare two baselines, recordings, manifests or history files.')
      .argument('<A>')
      .argument('<B>')
      .option('--server <name>', 'which server of a baseline that holds several');
    addListingOptions(command);
    addChangeGateOptions(command);
    return async () => (await import('./diff.js')).runDiff(command.args, command.opts());
  },
  history(command) {
    command
      .description('List the changes that past checks saw.')
      .argument('[TEXT]', 'only servers with this in their name or target');
    addListingOptions(command);
    addHistoryFolderOption(command);
    return async () => (await import('./history.js')).runHistory(command.args[0], command.opts());
  },
  hook(command) {
    addHookOptions(command);
    return async ({ serverCommand }) => (await import('./hook.js')).runHook(command, serverCommand);
  },
  merge(command) {
    addMergeOptions(command);
    return async () => (await import('./merge.js')).runMerge(command.args, command.opts());
  },
  rules(command) {
    command.description('List the rules, or explain one.').argument('[ID]').option('--json', 'print JSON');
    command.option('--client <id>', "list a client's rules instead, or all (repeatable)", repeated);
    return async () => (await import('./rules.js')).runRules(command.args[0], command.opts());
  },
};

function chooseCommand(words: string[]): [name: string, rest: string[]] {
  const [first = '', ...rest] = words;
  if (first === 'help') return chooseCommand([...rest, '--help']);
  if (words.includes('--install-hook') && (first === 'check' || !Object.hasOwn(COMMANDS, first)))
    return ['hook', ['install', ...(first === 'check' ? rest : words).filter((word) => word !== '--install-hook')]];
  if (Object.hasOwn(COMMANDS, first)) return [first, rest];
  const flag = words.find((word) => Object.hasOwn(COMMAND_FLAGS, word));
  return flag ? [COMMAND_FLAGS[flag] as string, words.filter((word) => word !== flag)] : ['check', words];
}

/** Throws for a wrong command line, and after printing help. Otherwise it returns what runs the command. */
export function parseCommandLine(argv: string[]): (signal: AbortSignal) => Promise<number> {
  // Split first, so that nothing in the server's command line is taken for an option or a command of ours.
  const split = argv.indexOf('--');
  const serverCommand = split === -1 ? undefined : argv.slice(split + 1);
  const [name, words] = chooseCommand(split === -1 ? argv : argv.slice(0, split));
  if (serverCommand && name !== 'check' && name !== 'hook')
    throw new UsageError(`"mcproof ${name}" takes no command after --`);
  const command = newCommand(`mcproof ${name}`);
  const run = COMMANDS[name]?.(command) as Runner;
  command.addHelpText('after', helpFooter(name));
  for (const action of command.commands) action.addHelpText('after', helpFooter(`${name} ${action.name()}`));
  if (argv.length === 0 && settingsFileOf({}) === undefined) command.help({ error: true });
  // In "mcproof npx -y server" the mistake is the missing --, and not an unknown option. The check says so.
  if (name === 'check' && !serverCommand && PROGRAM_NAME.test(words[0] ?? '')) command.allowUnknownOption();
  command.parse(words, { from: 'user' });
  return (signal) => run({ serverCommand, signal });
}

export async function runProgram(argv: string[], signal: AbortSignal): Promise<number> {
  return parseCommandLine(argv)(signal);
}
