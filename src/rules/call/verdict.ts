import type { Call } from '../../model/calls.js';
import { ERROR_CODES } from '../../model/error-codes.js';
import type { Evidence } from '../../model/evidence.js';
import type { Failure } from '../../model/exchange.js';
import { isCrash, isInconclusive, needsClient, wantsLogin } from '../../model/failure-kinds.js';
import { readsAsBug, readsAsMiss, readsAsUnknownTool } from '../../text/error-text.js';
import { words } from '../../text/words.js';
import { failureText } from '../describe-failure.js';
import type { Hit } from '../rule.js';

export type Verdict =
  | 'worked'
  | 'crashed'
  | 'hung'
  /** The server doesn't know a tool that it lists. */
  | 'unknown-tool'
  | 'arguments-rejected'
  | 'protocol-error'
  /** The server's own SDK stopped a result that broke the output schema. */
  | 'output-refused'
  | 'output-missing'
  | 'tool-error'
  | 'bug'
  /** One tool listed an id, and the tool that looks such things up can't find it. */
  | 'broken-link'
  | 'disguised-error'
  | 'not-exercised'
  /** A wire fault or a limit says what happened. */
  | 'unjudged';

const ABOUT_ERRORS = /^(?:errors?|exceptions?|failures?|logs?|traceback|stacktrace|stderr|console|diagnostics?)$/;
const INTERNAL_ERROR = /^\W*(?:error\W+)?internal (?:server )?error\W*$/i;
const OUTPUT_REFUSED = /^(?:MCP error -32\d+: )?(?:Output validation error|Invalid structured content for tool)/;

export function errorTextOf({ outcome }: Call): string {
  if (outcome.kind === 'result') return outcome.errorText ?? outcome.disguisedError ?? '';
  return outcome.kind === 'needs-client' ? '' : failureText(outcome);
}

/** An error message is a good answer from `get_last_error`, or to `{"level": "error"}`. */
function asksForErrors(call: Call): boolean {
  return words(`${call.tool} ${JSON.stringify(Object.values(call.arguments))}`).some((word) => ABOUT_ERRORS.test(word));
}

function isBrokenLink({ links = [] }: Call, errorText: string): boolean {
  return links.some(({ isClear }) => isClear) && readsAsMiss(errorText);
}

function failureVerdict(call: Call, failure: Failure): Verdict {
  if (isCrash(failure)) return 'crashed';
  if (failure.kind === 'timeout') return 'hung';
  if (wantsLogin(failure)) return 'not-exercised';
  if (isInconclusive(failure)) return 'unjudged';
  if (failure.kind !== 'error') return 'protocol-error';
  if (needsClient(failure)) return 'not-exercised';
  if (failure.code === ERROR_CODES.methodNotFound) return 'unknown-tool';
  const madeUp = call.origin !== 'given' && Object.keys(call.arguments).length > 0;
  const isMiss = failure.code === ERROR_CODES.legacyResourceNotFound || readsAsMiss(failure.message);
  if (isMiss) return madeUp ? 'not-exercised' : 'protocol-error';
  return failure.code === ERROR_CODES.invalidParams ? 'arguments-rejected' : 'protocol-error';
}

/** What a call with valid arguments shows about its tool. */
export function verdictOf(call: Call): Verdict {
  const { outcome } = call;
  if (call.unconfirmed) return 'unjudged';
  if (outcome.kind === 'needs-client') return 'not-exercised';
  const text = outcome.kind === 'result' || outcome.kind === 'error' ? errorTextOf(call) : '';
  if (readsAsUnknownTool(text, call.tool)) return 'unknown-tool';
  if (OUTPUT_REFUSED.test(text)) return /no structured/.test(text) ? 'output-missing' : 'output-refused';
  if (isBrokenLink(call, text)) return 'broken-link';
  if (outcome.kind !== 'result') return failureVerdict(call, outcome);
  if (outcome.errorText !== null && (readsAsBug(text) || (call.origin === 'fuzzed' && INTERNAL_ERROR.test(text))))
    return 'bug';
  if (outcome.errorText !== null) return call.origin === 'given' ? 'tool-error' : 'not-exercised';
  return outcome.disguisedError === null || asksForErrors(call) ? 'worked' : 'disguised-error';
}

export function callsWith({ calls }: Evidence, verdict: Verdict): Call[] {
  return calls.filter((call) => verdictOf(call) === verdict);
}

export function isExercised(call: Call): boolean {
  return !['not-exercised', 'unjudged'].includes(verdictOf(call));
}

/** The part of a hit that every finding about a call shares. */
export function about(call: Call, path?: string): Pick<Hit, 'subject' | 'arguments' | 'variant'> {
  const subject = { kind: 'tool', name: call.tool, path: path || null } as const;
  return { subject, arguments: call.arguments, ...(call.origin === 'fuzzed' && { variant: call.arguments }) };
}

export function quoteError(call: Call): Pick<Hit, 'evidence' | 'seenIn'> {
  const evidence = errorTextOf(call);
  return evidence ? { evidence, seenIn: 'reply' } : {};
}
