import type { ServerReport } from '../../model/report.js';
import { code, type Markup, markup } from './markup.js';
import { CELLS, type Cell, matrixRows } from './matrix-cells.js';
import { cutNote, MARKS, STATUS_WORDS, scrollable } from './parts.js';

const MOST_ROWS = 100;

function cellOf(cell: Cell): Markup {
  const { mark, look, meaning } = CELLS[cell];
  return markup`<td><span class="cell ${look}" role="img" title="${meaning}">${mark}</span></td>`;
}

function legend(used: Set<string>): Markup {
  const items = Object.entries(CELLS)
    .filter(([cell]) => used.has(cell))
    .map(([, { mark, look, meaning }]) => markup`<li><span class="cell ${look}">${mark}</span> ${meaning}</li>`);
  return markup`<ul class="legend" aria-label="Key">${items}</ul>`;
}

export function matrix(server: ServerReport): Markup {
  const clients = Object.values(server.clients);
  const rows = matrixRows(server);
  const shown = rows.slice(0, MOST_ROWS);
  const titles = clients.map(({ title }) => markup`<th scope="col"><span>${title}</span></th>`);
  const verdicts = clients.map(
    ({ status }) =>
      markup`<td class="${status}"><span aria-hidden="true">${MARKS[status]}</span> ${STATUS_WORDS[status]}</td>`,
  );
  const body = shown.map(
    ({ tool, cells }) => markup`<tr><th scope="row">${code(tool.name)}</th>${cells.map(cellOf)}</tr>\n`,
  );
  const grid = markup`<table class="matrix"><thead><tr><th scope="col">Tool</th>${titles}</tr></thead>
<tbody><tr class="verdicts"><th scope="row">Whole server</th>${verdicts}</tr>${body}</tbody></table>`;
  return markup`${scrollable('Each tool in each client', grid)}${legend(new Set(shown.flatMap(({ cells }) => cells)))}${cutNote(MOST_ROWS, rows.length, 'tools, worst first')}`;
}
