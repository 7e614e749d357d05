import type { Report, ServerReport } from '../model/report.js';

/** JSON leaves these raw, and a terminal would act on them. */
const TERMINAL_CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function toJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(TERMINAL_CONTROLS, escaped)}\n`;
}

export function formatJson(report: Report): string {
  return toJson(report);
}

/** The same text as `formatJson`, a server at a time. */
export function* jsonChunks(report: Report, servers: Iterable<ServerReport>): Iterable<string> {
  const [head, tail] = toJson({ ...report, servers: [] }).split('\n  "servers": []');
  yield `${head}\n  "servers": [`;
  let separator = '';
  for (const server of servers) {
    yield separator + `\n${toJson(server).trimEnd()}`.replaceAll('\n', '\n    ');
    separator = ',';
  }
  yield `${separator && '\n  '}]${tail}`;
}
