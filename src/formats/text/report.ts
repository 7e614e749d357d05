import { groupBy } from '../../model/group-by.js';
import type { Report, ServerReport } from '../../model/report.js';
import { describeOutcome, describeWaivedCount } from '../shared/rulings.js';
import { describeActivity, describeCoverage, describeScore, describeServer } from '../shared/server-summary.js';
import { writeChanges } from './changes.js';
import { writeClients } from './clients.js';
import { writeLint, writeRequests } from './collection.js';
import { writeOverview, writeSetDetails, writeWaived } from './config.js';
import { writeFindings } from './findings.js';
import { writeInstallAdvice } from './install-advice.js';
import { MARKS, Page, type TextOptions } from './page.js';
import { writeScoreTable, writeToolTable } from './tables.js';

function writeVerdict(page: Page, server: ServerReport): void {
  const verdict = server.status.toUpperCase();
  const color = server.status === 'untested' ? 'yellow' : MARKS[server.status][1];
  page.line([describeServer(server), 'bold']);
  page.gap();
  page.line([verdict, ['bold', color]], `  ${[describeScore(server), ...describeWaivedCount(server)].join(' · ')}`);
  page.line(' '.repeat(verdict.length + 2), [describeCoverage(server), 'dim']);
  for (const outcome of describeOutcome(server)) page.line(' '.repeat(verdict.length + 2), [outcome, 'bold']);
  page.gap();
}

function writeChecks(page: Page, { score: { checks }, protocol, governance }: ServerReport): void {
  const passed = checks.filter(({ status }) => status === 'pass').map(({ title }) => title);
  if (governance?.terms) passed.push('Terms published');
  if (governance?.securityContact) passed.push('Security contact published');
  if (passed.length > 0) page.marked('pass', passed.join(' · '));
  const untested = checks.filter(({ status }) => status === 'untested');
  for (const [reason, group] of groupBy(untested, (check) => check.reason)) {
    const isEverything = protocol.version === null && group.length > checks.length / 2;
    const titles = isEverything ? 'anything else' : group.map(({ title }) => title).join(' · ');
    page.marked('untested', `Not checked: ${titles} (${reason})`);
  }
  page.gap();
}

function writeServer(page: Page, server: ServerReport): void {
  writeVerdict(page, server);
  writeFindings(page, server.findings);
  writeWaived(page, [server]);
  if (page.options.verbose) {
    if (server.protocol.version !== null || server.tools.length > 0) writeToolTable(page, server);
    writeScoreTable(page, server);
  } else writeChecks(page, server);
  if (server.collection) writeRequests(page, server, server.collection);
  writeClients(page, server);
  writeChanges(page, server);
  page.paragraph(describeActivity(server), 'dim');
  if (server.ignored.length > 0) page.paragraph(`Ignored findings of ${server.ignored.join(', ')}`, 'dim');
  page.gap();
  for (const limitation of server.limitations) page.paragraph(limitation);
  page.gap();
}

export function formatText(report: Report, options: TextOptions): string {
  const page = new Page(options);
  const { config, servers } = report;
  if (config && !config.against) {
    writeOverview(page, report, config);
    if (servers.length > 1 && !options.verbose) {
      writeSetDetails(page, servers);
      return page.toString();
    }
  }
  for (const server of servers) {
    if (server.installAdvice) writeInstallAdvice(page, server, server.installAdvice, config);
    else if (server.collection && server.score.checks.length === 0) writeLint(page, server, server.collection);
    else writeServer(page, server);
  }
  return page.toString();
}
