import type { Finding } from '../model/finding.js';
import type { ServerStream } from '../model/fleet.js';
import { clip } from '../model/phrases.js';
import type { ServerReport } from '../model/report.js';
import { toJson } from './json.js';
import { explain, problemsOf } from './problems.js';
import { inert } from './terminal-text.js';
import { describeVerdict, gapsOf } from './verdict.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warn: 'warning', info: 'note' };

/** Gives a file's path from the repository's root, with forward slashes. */
type PathOf = (file: string) => string;

/** Even in SARIF's plain text, brackets make a link and braces a placeholder. */
function messageOf(lines: string[]) {
  const escaped = (line: string) =>
    inert(line)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&');
  return { text: lines.map(escaped).join('\n') };
}

/** Code scanning wants a file for every result, so a live server gets a path that stands for it. */
function uriOf(server: ServerReport, file: string | undefined): string {
  const parts = file?.split('/') ?? ['mcp-servers', clip(server.name, 120).replace(/^\.*$/, 'server')];
  return parts.map((part) => encodeURIComponent(inert(part))).join('/');
}

function resultOf(server: ServerReport, uri: string, problem: Finding) {
  const { kind, name } = problem.subject;
  return {
    ruleId: problem.rule,
    level: LEVELS[problem.severity],
    message: messageOf(explain(problem)),
    locations: [
      {
        physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } },
        logicalLocations: [{ kind, name: inert(name ?? server.name) }],
      },
    ],
    partialFingerprints: { 'mcproof/v1': `${uri}:${problem.fingerprint}` },
    properties: { server: inert(server.name) },
  };
}

function ruleOf({ rule, source }: Finding) {
  return { id: rule, ...(URL.canParse(source) && { helpUri: source }) };
}

function notificationOf(server: ServerReport) {
  return {
    level: server.status === 'untested' ? 'error' : 'note',
    message: messageOf([`${server.name}: ${describeVerdict(server)}`, ...gapsOf(server)]),
  };
}

/** SARIF 2.1.0. All servers share one run, because code scanning refuses several runs of one tool in a file. */
export function formatSarif({ tool, servers }: ServerStream, pathOf: PathOf = (file) => file): string {
  const rules = new Map<string, object>();
  const results: object[] = [];
  const invocation = { executionSuccessful: true, toolExecutionNotifications: [] as object[] };
  for (const server of servers) {
    const uri = uriOf(server, server.origin ? pathOf(server.origin.file) : undefined);
    if (server.status === 'untested') invocation.executionSuccessful = false;
    invocation.toolExecutionNotifications.push(notificationOf(server));
    for (const problem of problemsOf(server)) {
      if (!rules.has(problem.rule)) rules.set(problem.rule, ruleOf(problem));
      results.push(resultOf(server, uri, problem));
    }
  }
  const driver = { name: tool.name, version: tool.version, rules: [...rules.values()] };
  return toJson({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results }],
  });
}
