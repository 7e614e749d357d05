import { clip } from '../model/phrases.js';
import type { Report, ServerReport } from '../model/report.js';
import { groupFindings } from './finding-groups.js';
import { explain, problemsOf } from './problems.js';
import { inert } from './terminal-text.js';
import { describeVerdict, gapsOf } from './verdict.js';

const COMMANDS = { error: 'error', warn: 'warning', info: 'notice' };
const VERDICT_COMMANDS = { pass: 'notice', warn: 'warning', fail: 'error', untested: 'error' };

/** Runners also know an older form of command, `##[name]`, anywhere in a line. */
function data(text: string): string {
  return inert(text).replaceAll('%', '%25').replaceAll('##[', '##\\u{5b}');
}

function annotation(command: string, title: string, lines: string[]): string {
  const property = data(title).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return `::${command} title=${property}::${lines.map(data).join('%0A')}\n`;
}

function annotationsOf(server: ServerReport): string[] {
  const name = clip(server.name, 120);
  return [
    annotation(VERDICT_COMMANDS[server.status], `mcproof: ${name}`, [describeVerdict(server), ...gapsOf(server)]),
    ...groupFindings(problemsOf(server)).map(({ first, headline }) =>
      annotation(COMMANDS[first.severity], `${name}: ${first.rule}`, explain({ ...first, message: headline })),
    ),
  ];
}

/** Workflow commands for GitHub Actions, one a line. */
export function formatGithub({ servers }: Report): string {
  return servers.flatMap(annotationsOf).join('');
}
