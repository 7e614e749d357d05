import { groupBy } from '../../model/group-by.js';
import type { ServerReport } from '../../model/report.js';
import { createMasker } from '../../text/mask.js';

const CLUE_LENGTH = 8;

/**
 * How a credential ends when it stands in JSON: plain, percent-encoded, or in base64 at each alignment. Also how it
 * starts, which is all that a clipped quote keeps.
 */
function cluesTo(credential: string): string[] {
  const bytes = Buffer.from(credential);
  const base64 = [0, 1, 2].map((spare) => bytes.subarray(-6 - spare, bytes.length - spare).toString('base64'));
  const forms = [JSON.stringify(credential).slice(1, -1), encodeURIComponent(bytes.toString()), ...base64];
  const start = JSON.stringify(credential).slice(1, 1 + CLUE_LENGTH);
  return [...new Set([start, ...forms.map((form) => form.slice(-CLUE_LENGTH))])];
}

/**
 * Masks the credentials of every line in a report, since servers behind one gateway can see each other's. Trying each
 * of thousands on each report would take quadratic time, so one pass over the report first finds those that may be there.
 */
export function listMasker(credentials: string[]): (report: ServerReport) => ServerReport {
  const clues = [...new Set(credentials)].flatMap((value) => cluesTo(value).map((clue) => ({ clue, value })));
  const byClue = groupBy(clues, ({ clue }) => clue);
  return (report) => {
    const text = byClue.size === 0 ? '' : JSON.stringify(report);
    const suspects = new Set<string>();
    for (let at = 0; at < text.length; at++) {
      for (const { value } of byClue.get(text.slice(at, at + CLUE_LENGTH)) ?? []) suspects.add(value);
    }
    return suspects.size === 0 ? report : createMasker(suspects).json(report);
  };
}
