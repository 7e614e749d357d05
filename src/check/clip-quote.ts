import { clip } from '../model/phrases.js';

const QUOTE_LENGTH = 500;

/** Only for evidence that has been masked, since a secret that is cut in two is no longer recognised. */
export function clipQuote(evidence: string | null): string | null {
  return evidence && clip(evidence, QUOTE_LENGTH);
}
