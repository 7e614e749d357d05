import type { Finding } from '../model/finding.js';
import { groupBy } from '../model/group-by.js';
import { clip } from '../model/phrases.js';
import type { Report, ServerReport } from '../model/report.js';
import { toJson } from './json.js';
import { explain, problemsOf } from './problems.js';
import { inert } from './terminal-text.js';
import { describeVerdict, gapsOf } from './verdict.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warn: 'warning', info: 'note' };

/** The file that a server was read from, as a relative path with forward slashes. */
export type FileOf = (server: ServerReport) => string | undefined;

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

function ruleOf([id, [first]]: [string, Finding[]]) {
  return { id, ...(first && URL.canParse(first.source) && { helpUri: first.source }) };
}

function notificationOf(server: ServerReport) {
  return {
    level: server.status === 'untested' ? 'error' : 'note',
    message: messageOf([`${server.name}: ${describeVerdict(server)}`, ...gapsOf(server)]),
  };
}

/** SARIF 2.1.0. All servers share one run, because code scanning refuses several runs of one tool in a file. */
export function formatSarif({ tool, servers }: Report, fileOf?: FileOf): string {
  const found = servers.map((server) => ({
    server,
    uri: uriOf(server, fileOf?.(server)),
    problems: problemsOf(server),
  }));
  const byRule = groupBy(
    found.flatMap(({ problems }) => problems),
    ({ rule }) => rule,
  );
  const invocation = {
    executionSuccessful: servers.every(({ status }) => status !== 'untested'),
    toolExecutionNotifications: servers.map(notificationOf),
  };
  const run = {
    tool: { driver: { name: tool.name, version: tool.version, rules: [...byRule].map(ruleOf) } },
    invocations: [invocation],
    results: found.flatMap(({ server, uri, problems }) => problems.map((problem) => resultOf(server, uri, problem))),
  };
  return toJson({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
}
