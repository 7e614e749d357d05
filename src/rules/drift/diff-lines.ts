import { diffArrays } from 'diff';
import type { LeafChange } from './leaves.js';

const LONG_LINE = 200;
const MOST_EDITS = 2000;

/** A long line is cut into sentences, so that a few words added to its end are not lost in it. */
function piecesOf(text: string | undefined): string[] {
  const cut = (line: string) => (line.length > LONG_LINE ? line.split(/(?<=[.!?] |[。！？])/) : line);
  return text === undefined ? [] : text.split('\n').flatMap(cut);
}

function linesOf({ path, before, after, isWording }: LeafChange): string[] {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  const edits = (isWording && diffArrays(old, now, { maxEditLength: MOST_EDITS })) || [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: now },
  ];
  const changed = edits.filter(({ added, removed }) => added || removed);
  return changed.flatMap(({ added, value }) => value.map((line) => `${added ? '+' : '-'} ${path.slice(1)}: ${line}`));
}

export function diffLines(changes: LeafChange[]): string[] {
  return changes.flatMap(linesOf);
}
