import type { Evidence } from '../../model/evidence.js';

export function loginReach(_evidence: Evidence): 'tested' | 'not-applicable' | { untested: string } {
  return 'not-applicable';
}

export function loginLimitations(_evidence: Evidence): string[] {
  return [];
}
