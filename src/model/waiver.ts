import type { Finding } from './finding.js';

export interface Waiver {
  rule: string;
  server?: string;
  tool?: string;
  reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  expires: string;
}

export interface WaivedFinding extends Finding {
  waiver: Pick<Waiver, 'reason' | 'expires'>;
}
