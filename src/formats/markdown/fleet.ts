import type { Rollup, ServerSummary } from '../../model/fleet.js';
import { formatNumber } from '../../model/phrases.js';
import {
  describeCause,
  describeFleet,
  describeFleetActivity,
  describeMember,
  describeOutcomes,
  FLEET_VERDICTS,
  untestedGroups,
  worstServers,
} from '../shared/fleet-summary.js';
import { codeBlock, codeCell, prose } from './escape.js';

/** A job summary may be 1 MiB at most. */
const MOST_ROWS = 50;

function serverRow(server: ServerSummary): string[] {
  const { score, outcome, headline } = server;
  const problem = [prose(describeCause(server)), ...(headline ? [codeCell(headline.rule)] : [])].join(' ');
  return [codeCell(describeMember(server)), outcome, score === null ? 'not scored' : String(score), problem];
}

export function formatFleetMarkdown(rollup: Rollup, { verbose = false } = {}): string {
  function section<Item>(title: string, headings: string[], items: Item[], rowOf: (item: Item) => string[]): string[] {
    if (items.length === 0) return [];
    const shown = verbose ? items : items.slice(0, MOST_ROWS);
    const rows = [headings, headings.map(() => '---'), ...shown.map(rowOf)].map((cells) => `| ${cells.join(' | ')} |`);
    const rest = items.length - shown.length;
    return [`### ${title}`, rows.join('\n'), ...(rest > 0 ? [`And ${formatNumber(rest)} more.`] : [])];
  }
  const { outcome, fleet, servers, ruleSummaries } = rollup;
  const worst = worstServers(rollup);
  const untested = untestedGroups(rollup);
  const clean = servers.filter((server) => verbose && server.outcome === 'passed' && server.status === 'pass');
  const example = [...worst, ...untested.flatMap(({ members }) => members)].find(({ reproduce }) => reproduce);
  const serverHeadings = ['Server', 'Outcome', 'Score', 'Worst problem'];
  const blocks = [
    `## ${prose(describeFleet(rollup))}`,
    `**${FLEET_VERDICTS[outcome]} · ${describeOutcomes(rollup)}**`,
    ...section('Most common problems', ['Servers', 'Severity', 'Rule', 'Problem'], fleet.rules, (each) => [
      formatNumber(each.servers),
      each.severity,
      codeCell(each.rule),
      prose(ruleSummaries.get(each.rule) ?? ''),
    ]),
    ...section('Worst servers', serverHeadings, worst, serverRow),
    ...section('Could not test', ['Servers', 'Cause'], untested, ({ rule, summary, members }) => [
      formatNumber(members.length),
      `${prose(summary)} ${rule && codeCell(rule)}`,
    ]),
    ...section(
      'Servers not tested',
      ['Server', 'Why'],
      untested.toReversed().flatMap(({ members }) => members),
      (server) => [codeCell(describeMember(server)), prose(server.outcomeReason ?? describeCause(server))],
    ),
    ...section('No problem found', serverHeadings, clean, serverRow),
    prose(`${describeFleetActivity(rollup)}.`),
    ...(example?.reproduce
      ? [`To see one in full, check it alone. For line ${example.origin?.line}:`, codeBlock('sh', [example.reproduce])]
      : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
