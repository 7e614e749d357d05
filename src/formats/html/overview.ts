import type { ConfigReport } from '../../model/config.js';
import { counted, formatNumber, listed } from '../../model/phrases.js';
import type { Outcome, Report, ServerReport } from '../../model/report.js';
import { describeCoverage } from '../summary.js';
import { ADVICE } from './install-advice.js';
import { type Content, code, type Markup, markup, shortName } from './markup.js';
import { outcomesCard } from './outcomes.js';
import { badge, type Column, facts, list, optionalNumber, statusBadge, table } from './parts.js';
import { type Place, type Section, sections, TOP } from './sections.js';
import { describeOrigin } from './server.js';
import { countFindings, outcomeLine } from './verdict.js';

const MOST_NAMES = 50;

type Row = ServerReport & { place: Place };

export function placeOf(index: number): Place {
  return { prefix: `server-${index + 1}-`, level: 2 };
}

function verdictBadge({ installAdvice, status }: ServerReport): Markup {
  if (!installAdvice) return statusBadge(status);
  const { tone, word } = ADVICE[installAdvice.verdict];
  return badge(tone, word);
}

function describeResult(server: ServerReport): Content {
  if (server.status === 'untested') return server.findings[0]?.message;
  return [countFindings(server), markup` <small>${describeCoverage(server)}</small>`, outcomeLine(server)];
}

const COLUMNS: Column<Row>[] = [
  { title: 'Server', cell: ({ name, place }) => markup`<a href="#${place.prefix}verdict">${shortName(name)}</a>` },
  { title: 'Verdict', cell: verdictBadge },
  { title: 'Score', kind: 'number', cell: ({ score }) => score.value ?? 'not scored' },
  {
    title: 'Tools',
    kind: 'number',
    cell: ({ tokens, tools }) => optionalNumber(tokens === null ? null : tools.length),
  },
  { title: 'Tokens', kind: 'number', cell: ({ tokens }) => optionalNumber(tokens) },
  { title: 'Findings', kind: 'prose', cell: describeResult },
];

export function configSection({ config, servers: [joining] }: Report): Section | null {
  if (!config) return null;
  const { files, disabled, tools, tokens, unlisted, against }: ConfigReport = config;
  const names = (all: string[]) => listed(all.map(shortName), MOST_NAMES);
  const size = (toolCount: number, tokenCount: number) =>
    `${counted(toolCount, 'tool')} and ${counted(tokenCount, 'token')}`;
  const adds =
    against &&
    joining &&
    (joining.tokens === null
      ? 'Not known, because its tools could not be listed'
      : `${size(joining.tools.length, joining.tokens)}, making ${formatNumber(tokens + joining.tokens)} tokens in all`);
  const rows = facts([
    ['Files', files.map((file) => markup`<div><code>${file}</code></div>`)],
    ['Would join', against && (names(against.servers) || 'no other server')],
    [against ? 'They have' : 'In all', `${size(tools, tokens)} of context`],
    ['It adds', adds],
    ['Left out', unlisted.length > 0 && `${names(unlisted)}: could not be listed, and so in no sum or comparison`],
    ['Disabled', list(disabled.map(({ name, origin }) => [code(name), ` (${describeOrigin(origin)}), not started`]))],
  ]);
  const title = against ? 'With your other servers' : 'Configuration';
  return { id: 'config', title, body: markup`<div class="card">${rows}</div>` };
}

export function overview(report: Report): Markup {
  const { servers, config } = report;
  const count = (outcome: Outcome) => servers.filter((server) => server.outcome === outcome).length;
  const counts = { failed: count('failed'), untested: count('untested'), passed: count('passed') };
  const about = config ? `${counted(config.tools, 'tool')} · ${counted(config.tokens, 'token')} of context` : '';
  const rows = servers.map((server, index) => ({ ...server, place: placeOf(index) }));
  const listing = rows.length > 0 ? { id: 'servers', title: 'Servers', body: table('Servers', COLUMNS, rows) } : null;
  return markup`${outcomesCard(counts, about)}${sections('the overview', [listing, configSection(report)], TOP)}`;
}
