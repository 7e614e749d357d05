import type { Failure, ProcessExit } from '../model/exchange.js';
import { describeProblem, type Problem } from '../model/json.js';
import { duration, listed } from '../model/phrases.js';
import type { Hit } from './rule.js';

const STDERR_LINES = 6;
const STACK_NOISE = /^\s+at |^Node\.js v\d|^\s*[\^~]+\s*$|^\s*$|^}$|^\s+\w+: .*,?$/;

export function describeExit({ code, signal }: ProcessExit): string {
  return signal ? `signal ${signal}` : `exit code ${code}`;
}

/** The last lines of stderr that say something. Runtimes put the message above a long stack, so the stack is left out. */
function stderrTail(stderr: string): string {
  const lines = stderr.split(/\r?\n/);
  const telling = lines.filter((line) => !STACK_NOISE.test(line.slice(0, 200)));
  return (telling.length > 0 ? telling : lines).slice(-STDERR_LINES).join('\n').trim();
}

/** Reads on from a request: `tools/list got HTTP 500`. */
export function describeFailure(failure: Failure): string {
  switch (failure.kind) {
    case 'error':
      return failure.code === null ? 'got an error with no code' : `got JSON-RPC error ${failure.code}`;
    case 'timeout':
      return `got no answer in ${duration(failure.afterMs)}`;
    case 'exit':
      return `ended the server (${describeExit(failure)})`;
    case 'http':
      return `got HTTP ${failure.status} with no JSON-RPC reply`;
    case 'network':
    case 'spawn':
      return `lost the connection (${failure.code})`;
    case 'unreadable':
      return 'got a reply that could not be read';
    case 'limit':
      return 'was cut short';
  }
}

export function failureText(failure: Failure): string {
  if ('stderr' in failure) return stderrTail(failure.stderr ?? '');
  if (failure.kind === 'http') return failure.body;
  return 'message' in failure ? failure.message : '';
}

export function quoteFailure(failure: Failure): Pick<Hit, 'evidence' | 'seenIn'> {
  const evidence = failureText(failure);
  if (!evidence) return {};
  if ('stderr' in failure) return { evidence, seenIn: 'stderr' };
  return failure.kind === 'error' || failure.kind === 'http' ? { evidence, seenIn: 'reply' } : { evidence };
}

export function quoteProblems(problems: Problem[]): string {
  return listed(problems.map(describeProblem), 3);
}
