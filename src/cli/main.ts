import { CommanderError } from 'commander';
import { EXIT_CODES } from './exit-codes.js';
import { runProgram } from './program.js';
import { tell } from './terminal.js';

function exitCodeFor(error: unknown, interrupted: boolean): number {
  if (interrupted) return EXIT_CODES.interrupted;
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT_CODES.passed;
    if (error.code !== 'commander.help') tell(error.message.replace(/^error: /, '').replaceAll('\n', ' '));
    return EXIT_CODES.usage;
  }
  // By name, since the bundle for collections has its own copy of the class.
  if (error instanceof Error && error.name === 'UsageError') {
    tell(error.message);
    return EXIT_CODES.usage;
  }
  tell(`a bug in mcproof stopped the check: ${error}. Please report it`);
  if (process.env.MCPROOF_DEBUG) console.error(error);
  return EXIT_CODES.untested;
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      // A second signal doesn't wait for the server to leave. Exiting kills what is still running.
      if (controller.signal.aborted) process.exit(EXIT_CODES.interrupted);
      controller.abort();
    });
  }
  return controller.signal;
}

export async function main(argv: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. The verdict still stands.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const signal = interruption();
  const code = await runProgram(argv, signal).catch((error) => exitCodeFor(error, signal.aborted));
  process.exitCode = signal.aborted ? EXIT_CODES.interrupted : code;
}
