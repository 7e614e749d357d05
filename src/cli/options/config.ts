import type { Command } from 'commander';
import { repeated } from './values.js';

export interface ConfigFlags {
  config?: string[];
  server?: string[];
  installed?: boolean;
  yes?: boolean;
  against?: string[];
}

export function addConfigOptions(command: Command): void {
  command
    .optionsGroup('Client configs (nothing is called, unless you ask):')
    .option('--config <file>', "check the servers in a client's config file (repeatable)", repeated)
    .option('--installed', 'check the servers in every config on this machine, after asking')
    .option('--server <name>', 'only this server of a config (repeatable)', repeated)
    .option('--yes', 'start the --installed servers without asking')
    .option(
      '--against <file>',
      'with --before-install: say what the server adds to this config (repeatable)',
      repeated,
    );
}
