import { clip, duration, formatNumber } from '../../model/phrases.js';
import type { CheckResult, Report, ServerReport, ToolReport } from '../../model/report.js';
import { summarizeClients } from '../client-groups.js';
import { clientProblems, requestedClients } from '../problems.js';
import { describeServer } from '../summary.js';
import { describeToolState, describeVerdict, gapsOf, isLint } from '../verdict.js';
import { codeCell, prose } from './escape.js';
import { findingBlocks } from './findings.js';

const CHECK_STATES = { pass: '✔ pass', warn: '▲ warn', fail: '✖ fail', untested: '○ not checked' };

interface MarkdownOptions {
  verbose?: boolean;
  /** Adds a table of every tool. */
  listsTools?: boolean;
}

function table(headings: string[], rows: string[][]): string[] {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length === 0 ? [] : [lines.join('\n')];
}

function list(items: string[]): string[] {
  return items.length === 0 ? [] : [items.map((item) => `- ${prose(item)}`).join('\n')];
}

function section(heading: string, blocks: string[]): string[] {
  return blocks.length === 0 ? [] : [`### ${heading}`, ...blocks];
}

function checkRow({ title, status, earned, points }: CheckResult): string[] {
  const state = status === 'not-applicable' ? 'does not apply' : CHECK_STATES[status];
  return [title, state, earned === null ? '' : `${earned} of ${points}`];
}

function toolRow(tool: ToolReport): string[] {
  const { name, access, tokens, ms, skipReason } = tool;
  const time = ms === null ? '' : duration(ms);
  return [
    codeCell(clip(name, 128)),
    describeToolState(tool),
    access,
    formatNumber(tokens),
    time,
    prose(skipReason ?? ''),
  ];
}

function serverBlocks(server: ServerReport, { verbose = false, listsTools = verbose }: MarkdownOptions): string[] {
  const clients = isLint(server) ? [] : summarizeClients(server).map(({ status, text }) => `${status}: ${text}`);
  const tools = listsTools ? server.tools.map(toolRow) : [];
  return [
    `## ${prose(describeServer(server))}`,
    `**${prose(describeVerdict(server))}**`,
    ...findingBlocks('Findings', server.findings, verbose),
    ...findingBlocks('Predicted by the lint', server.collection?.predictions ?? [], verbose),
    ...findingBlocks('Changes', server.changes, verbose),
    ...section('Checks', table(['Check', 'Result', 'Points'], server.score.checks.map(checkRow))),
    ...section('Tools', table(['Tool', 'Result', 'Access', 'Tokens', 'Time', 'Note'], tools)),
    ...section('Clients', list(clients)),
    ...requestedClients(server).flatMap((client) => findingBlocks(client.title, clientProblems(client), verbose)),
    ...section('Not covered', list(gapsOf(server))),
  ];
}

export function formatMarkdown({ servers }: Report, options: MarkdownOptions = {}): string {
  const rows = servers.map((server) => [codeCell(clip(server.name, 120)), prose(describeVerdict(server))]);
  const overview = servers.length > 1 ? table(['Server', 'Verdict'], rows) : [];
  return `${[...overview, ...servers.flatMap((server) => serverBlocks(server, options))].join('\n\n')}\n`;
}
