import { dig, isObject, type Json, type JsonObject } from '../../model/json.js';
import { percentDecoded } from './values.js';

/** Follows `$ref`s within one document, and notes those that lead elsewhere or nowhere. */
export class Refs {
  readonly limitations = new Set<string>();
  private readonly anchors = new Map<string, JsonObject>();

  constructor(private readonly document: JsonObject) {
    const schemas = dig(document, 'components', 'schemas');
    for (const schema of Object.values(isObject(schemas) ? schemas : {}).filter(isObject)) {
      if (typeof schema.$anchor === 'string') this.anchors.set(`#${schema.$anchor}`, schema);
      if (typeof schema.$id === 'string') this.anchors.set(schema.$id, schema);
    }
  }

  target(ref: string): Json | undefined {
    let found: Json | undefined = this.anchors.get(ref);
    if (!found && ref.startsWith('#/')) {
      found = this.document;
      for (const step of ref.split('/').slice(1).map(unescapeStep))
        found = Array.isArray(found) ? found[Number(step)] : dig(found, step);
    }
    if (found !== undefined) return found;
    this.limitations.add(
      ref.startsWith('#')
        ? `$ref ${ref} points to nothing, so what it describes was left out.`
        : `A $ref into ${ref.replace(/[?#].*/s, '')} was not followed, so what it describes was left out. Bundle the document into one file.`,
    );
    return undefined;
  }

  /** The object at the end of a chain of references, under any keys written beside them. */
  resolve(value: Json | undefined): JsonObject | undefined {
    const seen = new Set<string>();
    let current = value;
    while (isObject(current) && typeof current.$ref === 'string') {
      const { $ref, ...beside } = current;
      const target = seen.has($ref) ? undefined : this.target($ref);
      seen.add($ref);
      current = isObject(target) ? { ...target, ...beside } : undefined;
    }
    return isObject(current) ? current : undefined;
  }
}

function unescapeStep(step: string): string {
  return percentDecoded(step).replaceAll('~1', '/').replaceAll('~0', '~');
}
