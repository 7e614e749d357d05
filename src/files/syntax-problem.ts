import { FileProblem, lineAt } from './place.js';

/** What pasting and merging leave in a file of any syntax. */
const SLIPS: [start: RegExp, cause: string][] = [
  [/^```/, 'remove the Markdown fence'],
  [/^(?:<{7}|={7}|>{7})/, 'a merge conflict'],
  [/^[“”„‘’]/, 'use straight double quotes'],
  [/^[^\S \t\n]|^[\u200b-\u200d]/, 'an invisible character, such as a no-break space'],
];

/** `cause` is the parser's, for when nothing more telling stands at the offset. */
export function syntaxProblem(file: string, syntax: string, text: string, offset: number, cause: string): FileProblem {
  const slip = SLIPS.find(([start]) => start.test(text.slice(offset, offset + 7)))?.[1];
  const column = offset - text.slice(0, offset).lastIndexOf('\n');
  return new FileProblem(file, `not valid ${syntax} (${slip ?? cause})`, lineAt(text, offset), column);
}
