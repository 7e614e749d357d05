import type { Axis, CheckId } from './checks.js';
import type { TransportName } from './evidence.js';
import type { Finding } from './finding.js';
import type { Json, JsonObject } from './json.js';

export type Status = 'pass' | 'warn' | 'fail' | 'untested';

export interface CheckResult {
  id: CheckId;
  title: string;
  axis: Axis;
  status: Status | 'not-applicable';
  points: number;
  /** Null when the check counts neither way. */
  earned: number | null;
  /** Why it is untested. */
  reason: string | null;
}

export interface Score {
  /** Null when the server is not scored. */
  value: number | null;
  uncapped: number | null;
  /** Why the value is below `uncapped`. */
  ceiling: string | null;
  checks: CheckResult[];
  axes: Partial<Record<Axis, { value: number | null; earned: number; tested: number }>>;
}

export interface Coverage {
  checksRun: number;
  checksApplicable: number;
  toolsCalled: number;
  /** Of those called, how many did their real work or showed a fault. */
  toolsExercised: number;
  tools: number;
}

export interface ToolReport {
  name: string;
  /** `untested` unless it has a finding or was exercised. */
  status: Status;
  called: boolean;
  /** The time of its first call. */
  ms: number | null;
  skipReason: string | null;
  calls: { arguments: JsonObject; ms: number }[];
}

export interface ServerReport {
  name: string;
  target: string;
  finalUrl: string | null;
  transport: TransportName | null;
  status: Status;
  protocol: {
    /** The newest version that the server was seen to speak. */
    version: string | null;
    /** One for each era that it was seen to speak. */
    observed: string[];
    advertised: string[];
  };
  serverInfo: Json;
  capabilities: JsonObject;
  instructions: string | null;
  listed: { tools: number; resources: number; resourceTemplates: number; prompts: number };
  timings: { connectMs: number | null; listMs: number | null; averageCallMs: number | null };
  /** What the check did to the world. */
  activity: { starts: number; restarts: number; calls: number; hosts: string[] };
  score: Score;
  coverage: Coverage;
  tools: ToolReport[];
  findings: Finding[];
  /** The rules that `--ignore` kept findings of out of the report and the score. */
  ignored: string[];
  clients: Record<string, { status: Status; reasons: Finding[] }>;
  changes: Json[];
  /** What was not checked and how to go on, a sentence or two each. */
  limitations: string[];
}

export interface Report {
  schemaVersion: 1;
  tool: { name: string; version: string };
  servers: ServerReport[];
}
