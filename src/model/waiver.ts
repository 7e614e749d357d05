import type { Finding } from './finding.js';

export interface Waiver {
  /** A rule id, as `mcproof rules` lists them. */
  rule: string;
  /** Only for the server of this name. */
  server?: string;
  /** Only for findings about this tool. */
  tool?: string;
  reason: string;
  /**
   * The last day on which it holds, as YYYY-MM-DD in UTC.
   * @pattern ^\d{4}-\d\d-\d\d$
   */
  expires: string;
}

export interface WaivedFinding extends Finding {
  waiver: Pick<Waiver, 'reason' | 'expires'>;
}
