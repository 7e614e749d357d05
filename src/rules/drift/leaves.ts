import { createHash } from 'node:crypto';
import { childPath, isObject, type Json, sortKeys } from '../../model/json.js';

/** Keywords whose keys are names that the author chose, so that a property called "title" is no title. */
const NAME_MAPS = new Set(['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas']);
const WORDING = new Set(['description', 'title', '$comment']);
const UNORDERED = new Set(['required', 'enum', 'type']);

/** The end of one path through a definition. */
export interface Leaf {
  path: string;
  /** Its own text for wording, and otherwise JSON. */
  value: string;
  isWording: boolean;
}

function collect(value: Json, path: string, keyword: string | null, into: Map<string, Leaf>): void {
  const isSet = Array.isArray(value) && UNORDERED.has(keyword ?? '');
  const children = typeof value === 'object' && value !== null && !isSet ? Object.entries(value) : [];
  const holdsNames = isObject(value) && NAME_MAPS.has(keyword ?? '');
  for (const [key, child] of children) collect(child ?? null, childPath(path, key), holdsNames ? null : key, into);
  if (children.length > 0) return;
  const isWording = typeof value === 'string' && WORDING.has(keyword ?? '');
  const members = isSet && value.map((item) => JSON.stringify(sortKeys(item))).sort();
  into.set(path, {
    path,
    isWording,
    value: isWording ? value : members ? `[${members.join(', ')}]` : JSON.stringify(value),
  });
}

export function leavesOf(definition: Json): Map<string, Leaf> {
  const leaves = new Map<string, Leaf>();
  collect(definition, '', null, leaves);
  return leaves;
}

/** The same for two definitions that have no changed leaves. */
export function signatureOf(definition: Json): string {
  const hash = createHash('sha256');
  const leaves = leavesOf(definition);
  for (const path of [...leaves.keys()].sort()) hash.update(JSON.stringify([path, leaves.get(path)?.value]));
  return hash.digest('base64');
}

export interface LeafChange {
  path: string;
  before?: string;
  after?: string;
  isWording: boolean;
}

/** Every difference but those of order: of keys, and within `required`, `enum` and `type`. */
export function changedLeaves(before: Json, after: Json): LeafChange[] {
  const [old, now] = [leavesOf(before), leavesOf(after)];
  return [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((path) => {
    const [was, is] = [old.get(path), now.get(path)];
    if (was?.value === is?.value) return [];
    return {
      path,
      before: was?.value,
      after: is?.value,
      isWording: (was?.isWording ?? true) && (is?.isWording ?? true),
    };
  });
}
