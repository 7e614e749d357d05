import type { ConfigReport } from '../../model/config.js';
import { clip, listed } from '../../model/phrases.js';
import type { Access, InstallAdvice, ServerReport } from '../../model/report.js';
import { inert } from '../inert.js';
import { describeAddition, describeTokens } from '../shared/config-summary.js';
import { groupFindings } from '../shared/finding-groups.js';
import { describeOutcome } from '../shared/rulings.js';
import { describeActivity, describeServer } from '../shared/server-summary.js';
import { writeChanges } from './changes.js';
import { writeWaived } from './config.js';
import type { Page, Style } from './page.js';

const MOST_REASONS = 6;

const VERDICTS: Record<InstallAdvice['verdict'], [label: string, style: Style, meaning: string]> = {
  'red-flag': ['RED FLAG', 'red', "Don't install this server until you know why it does this:"],
  caution: ['CAUTION', 'yellow', 'Look at this before you install it:'],
  'nothing-found': [
    'NOTHING FOUND',
    'green',
    'No hidden instructions, leaked secrets or misleading labels were found.',
  ],
  unknown: ['NOT CHECKED', 'yellow', 'What the server offers could not be read, so nothing is known about it.'],
};

const ACCESS_LABELS: Record<Access, string> = {
  deletes: 'Can delete or overwrite',
  changes: 'Can change or send',
  reads: 'Only read',
  unlabelled: 'Not labelled',
};

function writeAbilities(page: Page, { tools, findings, tokens }: ServerReport): void {
  const row = (label: string, text: string) => page.detail(label, text, { indent: '', labelWidth: 30 });
  const most = page.options.verbose ? Number.POSITIVE_INFINITY : 8;
  for (const [access, label] of Object.entries(ACCESS_LABELS)) {
    const names = tools.filter((tool) => tool.access === access).map(({ name }) => clip(name, 80));
    if (tools.length > 0) row(`${label} (${names.length})`, listed(names, most) || 'none');
  }
  const powers = findings.filter(({ rule }) => rule === 'tool/powerful' || rule === 'tool/paid');
  if (powers.length > 0)
    row(
      'Worth knowing',
      groupFindings(powers, 4)
        .map(({ headline }) => headline)
        .join('\n'),
    );
  if (tokens !== null) row('Context cost', describeTokens(tokens));
}

function writeAddition(page: Page, server: ServerReport, config: ConfigReport): void {
  const { heading, rows } = describeAddition(server, config);
  page.paragraph(heading, 'bold');
  for (const [label, lines] of rows) page.detail(label, lines.map(inert).join('\n'), { indent: '', labelWidth: 30 });
  page.gap();
}

/** A few lines for someone who is not an expert and is about to install the server. */
export function writeInstallAdvice(
  page: Page,
  server: ServerReport,
  { verdict, reasons }: InstallAdvice,
  config: ConfigReport | null,
): void {
  const [label, style, meaning] = VERDICTS[verdict];
  page.line([describeServer(server), 'bold']);
  page.gap();
  page.line([label, style], `  ${meaning}`);
  const groups = groupFindings(server.findings.filter(({ fingerprint }) => reasons.includes(fingerprint)));
  for (const { first, headline } of page.options.verbose ? groups : groups.slice(0, MOST_REASONS)) {
    page.marked(first.severity, headline, first.rule);
    if (first.evidence) page.detail('seen', first.evidence);
    if (verdict === 'unknown') page.detail('next', first.fix);
  }
  if (!page.options.verbose && groups.length > MOST_REASONS)
    page.line(`and ${groups.length - MOST_REASONS} more; -v shows all`);
  for (const outcome of describeOutcome(server)) page.line([outcome, 'bold']);
  page.gap();
  writeWaived(page, [server]);
  if (server.changes.length > 0) writeChanges(page, server);
  writeAbilities(page, server);
  page.gap();
  if (config?.against) writeAddition(page, server, config);
  page.paragraph(
    "No tool was called. This shows what the server says about itself today. It can't show what its code really does, what its tools return, or what it will say tomorrow.",
  );
  if (server.transport === 'stdio') {
    page.paragraph(
      'Checking a local command runs that program, with your access to files and the network. Use a sandbox for one that you doubt.',
    );
  }
  page.paragraph(describeActivity(server), 'dim');
  page.gap();
}
