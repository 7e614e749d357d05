import type { Command } from 'commander';
import { DEFAULTS } from '../../model/limits.js';
import { addOutputOptions, addReportOptions } from './check.js';
import type { ReportFlags } from './types.js';
import { numberBetween, repeated, seconds } from './values.js';

export interface CollectionFlags extends ReportFlags {
  environment?: string;
  baseUrl?: string;
  overrides?: string;
  only?: string[];
  skip?: string[];
  readOnly?: boolean;
  scripts?: boolean;
  timeout?: number;
  http?: number;
  callReadonly?: boolean;
}

const SCRIPTS = "run the collection's scripts, which is code that you have to trust";
const TIMEOUT = `the wait for each call (default: ${DEFAULTS.timeoutMs / 1000})`;

function addAction(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument('<FILE>', 'a Postman collection (file or folder), or an OpenAPI document')
    .option('--environment <file>', 'variables, as a Postman environment or flat JSON; MCPROOF_VAR_<name> wins')
    .option('--base-url <url>', "replace every request's origin")
    .option('--only <glob>', 'keep only these tools (repeatable)', repeated)
    .option('--skip <glob>', 'leave these tools out (repeatable)', repeated)
    .option('--read-only', 'keep only the tools that read')
    .option('--overrides <file>', 'rename, redescribe or relabel tools');
}

export function addCollectionActions(command: Command): void {
  command.description('Turn a Postman collection or OpenAPI document into an MCP server.').helpCommand(false);
  addOutputOptions(addAction(command, 'lint', 'Say which calls will fail, and what will mislead an agent.'))
    .option('--scripts', 'judge it as served with --scripts; none is run')
    .option('-v, --verbose', 'show every finding in full')
    .option('--strict', 'exit with 1 on warnings too')
    .option('--ignore <rule>', 'leave a rule out (repeatable)', repeated);
  addAction(command, 'tools', 'Print the tools/list payload.');
  const port = numberBetween(0, 65_535, 'a port from 0 to 65535', { isWhole: true });
  addAction(command, 'serve', 'Run it as an MCP server, on stdio by default.')
    .option('--http <port>', 'serve Streamable HTTP on 127.0.0.1; 0 takes any free port', port)
    .option('--scripts', SCRIPTS)
    .option('--timeout <seconds>', TIMEOUT, seconds);
  const check = addAction(command, 'check', 'Start that server and check it.')
    .option('--call-readonly', 'call each read-only tool once, with its saved examples')
    .option('--scripts', SCRIPTS)
    .option('--timeout <seconds>', TIMEOUT, seconds);
  addReportOptions(check);
}
