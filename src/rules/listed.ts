import type { Evidence, ListName } from '../model/evidence.js';
import type { Subject } from '../model/finding.js';
import { isObject, type Json, type JsonObject, stringAt } from '../model/json.js';
import type { Revision } from '../model/revision.js';

/** An item of a list, with what a rule needs to judge and name it. */
export interface Listed<Definition = Json> {
  definition: Definition;
  revision: Revision;
  /** Its own name, or its place in the list when it has none. */
  name: string;
  subject(path?: string): Subject;
}

export const SCHEMA_FIELDS = ['inputSchema', 'outputSchema'] as const;

export type SchemaField = (typeof SCHEMA_FIELDS)[number];

const SUBJECT_KINDS = {
  tools: 'tool',
  resources: 'resource',
  resourceTemplates: 'template',
  prompts: 'prompt',
} as const;

/** Every item of one list in every era. What the eras share gives the same finding twice, and that is reported once. */
export function* listedItems(evidence: Evidence, list: ListName): Iterable<Listed> {
  const kind = SUBJECT_KINDS[list];
  for (const { revision, lists } of evidence.listings) {
    for (const [index, definition] of (lists[list]?.items ?? []).entries()) {
      const name = stringAt(definition, 'name') || `${kind} #${index + 1}`;
      yield { definition, revision, name, subject: (path) => ({ kind, name, path: path || null }) };
    }
  }
}

export function* listedTools(evidence: Evidence): Iterable<Listed<JsonObject>> {
  for (const item of listedItems(evidence, 'tools')) {
    if (isObject(item.definition)) yield item as Listed<JsonObject>;
  }
}
