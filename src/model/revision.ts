/** Oldest first. The names are dates, so they compare as strings. */
export const REVISIONS = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28'] as const;

export type Revision = (typeof REVISIONS)[number];

/** Legacy revisions open with `initialize`; modern ones carry their version in every request. */
export type Era = 'legacy' | 'modern';

export const NEWEST_REVISION = '2026-07-28' satisfies Revision;
export const NEWEST_LEGACY_REVISION = '2025-11-25' satisfies Revision;

export function isRevision(value: unknown): value is Revision {
  return REVISIONS.includes(value as Revision);
}

export function eraOf(revision: Revision): Era {
  return revision > NEWEST_LEGACY_REVISION ? 'modern' : 'legacy';
}

export function specUrl(page: string, revision: Revision = NEWEST_REVISION): string {
  return `https://modelcontextprotocol.io/specification/${revision}/${page}`;
}
