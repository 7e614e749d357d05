import type { Report, ServerReport } from '../model/report.js';

/** JSON leaves these raw, and a terminal would act on them. */
const TERMINAL_CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

const CHUNK_LENGTH = 100_000;

function escapeControls(json: string): string {
  return json.replace(TERMINAL_CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function toJson(value: unknown): string {
  return `${escapeControls(JSON.stringify(value, null, 2))}\n`;
}

/** Whole lines at a time, since escaping, indenting and writing each make a copy. */
function* indentedChunks(server: ServerReport): Iterable<string> {
  const json = JSON.stringify(server, null, 2);
  for (let start = 0, end = 0; start < json.length; start = end) {
    end = json.indexOf('\n', start + CHUNK_LENGTH) + 1 || json.length;
    yield escapeControls(json.slice(start, end)).replaceAll('\n', '\n    ');
  }
}

/** The same text as `toJson`, a server at a time. */
export function* jsonChunks(report: Report, servers: Iterable<ServerReport>): Iterable<string> {
  const [head, tail] = toJson({ ...report, servers: [] }).split('\n  "servers": []');
  yield `${head}\n  "servers": [`;
  let separator = '';
  for (const server of servers) {
    yield `${separator}\n    `;
    yield* indentedChunks(server);
    separator = ',';
  }
  yield `${separator && '\n  '}]${tail}`;
}
