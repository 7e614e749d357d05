import { createHash } from 'node:crypto';
import { prose } from '../formats/markdown/escape.js';
import { fitMarkdown } from '../formats/markdown/fit.js';
import { clip } from '../model/phrases.js';
import type { Outcome } from '../model/report.js';
import { publicUrl } from '../text/mask.js';
import { input } from './runner.js';

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for the heading and the link. */
const REPORT_BYTES = 62_000;
const HEADINGS = { passed: '✔ passed', failed: '✖ failed', untested: '○ could not test', error: '✖ did not finish' };

/** The same for each run of one check, and different for the other checks of a pull request. */
function marker(): string {
  const target = [input('url') && publicUrl(input('url')), input('command'), input('config')].join('') || input('args');
  const identity = input('name') || JSON.stringify([process.env.GITHUB_WORKFLOW, process.env.GITHUB_JOB, target]);
  return `<!-- mcproof ${createHash('sha256').update(identity).digest('hex').slice(0, 12)} -->`;
}

/** Its first line is the marker. */
export function commentBody(outcome: Outcome | 'error', markdown: string): string {
  const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_RUN_ID } = process.env;
  const name = input('name') && ` (${prose(clip(input('name'), 100))})`;
  const run = `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID}`;
  const heading = `**mcproof${name}: ${HEADINGS[outcome]}** · [this run](${run})`;
  return `${marker()}\n${heading}\n\n${fitMarkdown(markdown, REPORT_BYTES)}`;
}
