import type { Subject } from './finding.js';

/** Something noticed in text that is not kept, or that a recording would mask. */
export interface Sighting {
  kind: 'instruction' | 'invisible' | 'secret';
  strength: 'strong' | 'weak';
  /** Why it is suspect, or the kind of secret or invisible text. */
  what: string;
  /** The suspect span. For a secret, the words that lead up to it. */
  quote: string;
  place: 'error' | 'result' | 'prompt' | 'stderr' | 'manifest';
  subject: Subject;
}
