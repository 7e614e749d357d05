import type { Report, ServerReport } from '../model/report.js';
import type { Change } from '../model/snapshot.js';

export interface ChangeGate {
  failOnToolChange?: boolean;
  failOnAnyChange?: boolean;
}

export interface Gate extends ChangeGate {
  strict?: boolean;
  /** This and `usesBaseline` replace "any error" as the reason to fail. */
  failUnder?: number;
  usesBaseline?: boolean;
}

export type Outcome = 'passed' | 'failed' | 'untested';

/** What a client that worked yesterday can live with. */
const HARMLESS = ['drift/item-added', 'drift/reworded', 'drift/score-dropped'];

export function failsOnChanges(changes: Change[], { failOnToolChange, failOnAnyChange }: ChangeGate): boolean {
  if (failOnAnyChange) return changes.length > 0;
  return Boolean(failOnToolChange) && changes.some(({ rule }) => !HARMLESS.includes(rule));
}

function outcomeOfServer(server: ServerReport, gate: Gate): Outcome {
  const { status, score, findings, changes, comparison } = server;
  if (status === 'untested') return 'untested';
  if (gate.strict && [...findings, ...changes].some(({ severity }) => severity !== 'info')) return 'failed';
  if (gate.failUnder === undefined && !gate.usesBaseline) return status === 'fail' ? 'failed' : 'passed';
  if (gate.usesBaseline) {
    const isWorse =
      !comparison || comparison.newErrors.length > 0 || changes.some(({ rule }) => rule === 'drift/score-dropped');
    if (isWorse || failsOnChanges(changes, gate)) return 'failed';
    const sawAllTools = score.checks.find(({ id }) => id === 'lists-tools')?.status !== 'untested';
    if (!sawAllTools || comparison.toolsStoppedWorking) return 'untested';
  }
  if (gate.failUnder === undefined) return 'passed';
  if (score.value === null) return 'untested';
  return score.value < gate.failUnder ? 'failed' : 'passed';
}

/** A general error that the gate lets through doesn't come back by way of the clients that inherit it. */
function outcomesOfClients({ clients }: ServerReport, { strict }: Gate): Outcome[] {
  return Object.values(clients).flatMap(({ isRequested, status, reasons }) => {
    const fails = reasons.some(
      ({ effect, severity }) => effect !== null && (severity === 'error' || (strict && severity === 'warn')),
    );
    return !isRequested ? [] : fails ? 'failed' : status === 'untested' ? 'untested' : 'passed';
  });
}

export function outcomeOf({ servers }: Report, gate: Gate): Outcome {
  const outcomes = servers.flatMap((server) => [outcomeOfServer(server, gate), ...outcomesOfClients(server, gate)]);
  return (['failed', 'untested'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'passed';
}
