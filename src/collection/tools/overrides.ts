import { readDocument } from '../../files/read-document.js';
import type { ApiTool } from '../../model/api.js';
import { dig, entriesAt, isObject, type Json, type JsonObject, stringAt } from '../../model/json.js';
import { UsageError } from '../../model/usage-error.js';

const ANNOTATIONS = new Map(
  Object.entries({
    title: 'string',
    readOnlyHint: 'boolean',
    destructiveHint: 'boolean',
    idempotentHint: 'boolean',
    openWorldHint: 'boolean',
  }),
);

function faultIn(override: Json | undefined): string | undefined {
  if (!isObject(override)) return 'must be an object with "name", "description" or "annotations"';
  for (const [key, value] of Object.entries(override)) {
    if (key === 'annotations') {
      if (!isObject(value)) return 'needs an object for "annotations"';
    } else if (key !== 'name' && key !== 'description') {
      return `has ${JSON.stringify(key)}, but only "name", "description" and "annotations" can be set`;
    } else if (typeof value !== 'string' || value.trim() === '') return `needs text for "${key}"`;
  }
  for (const [key, value] of entriesAt(override, 'annotations')) {
    const type = ANNOTATIONS.get(key);
    if (!type)
      return `has the annotation ${JSON.stringify(key)}, which is not one of ${[...ANNOTATIONS.keys()].join(', ')}`;
    if (typeof value !== type) return `needs a ${type} for "${key}"`;
  }
  return undefined;
}

function overridden(tool: ApiTool, override: JsonObject): ApiTool {
  const name = stringAt(override, 'name') ?? tool.name;
  const description = stringAt(override, 'description');
  const given = Object.fromEntries(entriesAt(override, 'annotations'));
  const annotations = {
    ...Object.fromEntries(entriesAt(tool.definition, 'annotations')),
    // Either label rules out the other.
    ...(given.readOnlyHint === true && { destructiveHint: false }),
    ...(given.destructiveHint === true && { readOnlyHint: false }),
    ...given,
  };
  return {
    ...tool,
    name,
    definition: { ...tool.definition, name, ...(description && { description }), annotations },
    operation: description ? { ...tool.operation, description } : tool.operation,
    naming: override.name ? { collided: false, wasCut: false } : tool.naming,
    readsAsWrite: tool.readsAsWrite && given.readOnlyHint === undefined,
  };
}

export async function applyOverrides(tools: ApiTool[], file: string): Promise<ApiTool[]> {
  const { value: overrides, problemAt } = await readDocument(file);
  if (!isObject(overrides))
    throw new UsageError(`${file} must be an object such as {"tool_name": {"description": "…"}}`);
  for (const [name, override] of Object.entries(overrides)) {
    const isKnown = tools.some((tool) => tool.name === name);
    const fault = isKnown ? faultIn(override) : 'is not a tool. `mcproof collection tools` lists their names';
    if (fault) throw await problemAt([name], `${JSON.stringify(name)} ${fault}`);
  }
  const result = tools.map((tool) => {
    const override = dig(overrides, tool.name);
    return isObject(override) ? overridden(tool, override) : tool;
  });
  const names = new Set<string>();
  const repeated = result.find(({ name }) => names.size === names.add(name).size);
  if (repeated) throw new UsageError(`${file}: two tools would be named ${JSON.stringify(repeated.name)}`);
  return result;
}
