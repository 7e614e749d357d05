import type { FleetReport, ServerSummary } from '../../model/fleet.js';
import { counted } from '../../model/phrases.js';
import type { Report } from '../../model/report.js';
import { htmlDocument } from './document.js';
import { fleetRollUp } from './fleet.js';
import { ADVICE } from './install-advice.js';
import { shortName } from './markup.js';
import { configSection, overview, placeOf } from './overview.js';
import { TOP } from './sections.js';
import { serverArticle } from './server.js';

export function formatHtml(report: Report): string {
  const { servers, tool } = report;
  const [only] = servers;
  if (only && servers.length === 1) {
    const verdict = only.installAdvice ? ADVICE[only.installAdvice.verdict].word : only.status.toUpperCase();
    return htmlDocument(`${shortName(only.name)}: ${verdict}`, serverArticle(only, TOP, configSection(report)), tool);
  }
  const articles = servers.map((server, index) => serverArticle(server, placeOf(index)));
  return htmlDocument(counted(servers.length, 'MCP server'), [overview(report), articles], tool);
}

/** `activity` says what was started, contacted and called, which the summaries don't hold. */
export function formatFleetHtml(fleet: FleetReport, servers: ServerSummary[], activity?: string): string {
  return htmlDocument(counted(servers.length, 'MCP server'), fleetRollUp(fleet, servers, activity));
}
