import { relative, sep } from 'node:path';
import { appendToFile, writeFile } from '../files/write-file.js';
import { formatGithub } from '../formats/github.js';
import { formatJson } from '../formats/json.js';
import { formatJunit } from '../formats/junit.js';
import { fitMarkdown, SUMMARY_BYTES } from '../formats/markdown/fit.js';
import { formatMarkdown } from '../formats/markdown/report.js';
import { formatText } from '../formats/text/report.js';
import type { Format } from '../model/options.js';
import type { Report } from '../model/report.js';
import type { CheckFlags } from './options.js';
import { textOptions } from './terminal.js';

/** Code scanning and annotations want a path from the repository's root, with forward slashes. */
export const repositoryPath = (file: string) => relative('.', file).replaceAll(sep, '/') || '.';

const FORMATTERS: Record<Format, (report: Report, flags: CheckFlags) => string | Promise<string>> = {
  text: (report, { verbose, output }) => formatText(report, textOptions({ verbose, toFile: output !== undefined })),
  json: formatJson,
  markdown: (report, { verbose }) => formatMarkdown(report, { verbose }),
  github: (report) => formatGithub(report, repositoryPath),
  // This and `redact` load every rule.
  sarif: async (report) => (await import('../formats/sarif.js')).formatSarif(report, repositoryPath),
};

export function appendSummary(file: string, markdown: string): void {
  appendToFile(file, `\n${fitMarkdown(markdown, SUMMARY_BYTES)}`);
}

/** The report, and the files beside it. */
export async function print(report: Report, flags: CheckFlags): Promise<void> {
  const { output, html, junit, sarif, summary, strict, verbose } = flags;
  const shown = flags.redact ? (await import('../check/redact.js')).redactReport(report) : report;
  const text = await FORMATTERS[flags.json ? 'json' : (flags.format ?? 'text')](shown, flags);
  if (output === undefined) process.stdout.write(text);
  else await writeFile(output, text);
  if (html !== undefined) await writeFile(html, (await import('../formats/html/report.js')).formatHtml(shown));
  if (junit !== undefined) await writeFile(junit, formatJunit(shown, { strict }));
  if (sarif !== undefined) await writeFile(sarif, await FORMATTERS.sarif(shown, flags));
  if (summary !== undefined) appendSummary(summary, formatMarkdown(shown, { verbose, listsTools: true }));
}
