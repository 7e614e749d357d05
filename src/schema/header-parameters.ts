import type { Json, Problem } from '../model/json.js';
import { quote } from '../model/phrases.js';
import { keywordsOf, type SchemaNode, walkSchema } from './walk.js';

interface HeaderParameter {
  /** The name as declared, without the `Mcp-Param-` prefix. */
  header: string;
  /** The property names that lead from the arguments to the value. */
  keys: string[];
}

const KEYWORD = 'x-mcp-header';
const HTTP_TOKEN = /^[!#$%&'*+.^_`|~\w-]+$/;

/**
 * Reads a tool's `x-mcp-header` annotations. One whose only fault is its type is listed as a parameter as well as a
 * problem, because a server that declares it on a number still expects the header.
 */
export function headerParameters(inputSchema: Json): { parameters: HeaderParameter[]; problems: Problem[] } {
  const parameters: HeaderParameter[] = [];
  const problems: Problem[] = [];
  const taken = new Set<string>();
  for (const node of walkSchema(inputSchema)) {
    const { [KEYWORD]: header, type } = keywordsOf(node);
    if (header === undefined) continue;
    const report = (message: string) => problems.push({ path: `${node.path}/${KEYWORD}`, message });
    const keys = propertyChain(node);
    if (!keys?.length) report('is not on a property reached through "properties" alone');
    else if (typeof header !== 'string') report(`is ${quote(header)}, not a string`);
    else if (header === '') report('is empty');
    else if (!HTTP_TOKEN.test(header)) report(`is ${quote(header)}, not an HTTP header name`);
    else if (taken.has(header.toLowerCase())) report(`repeats the header name ${quote(header)}, ignoring case`);
    else {
      taken.add(header.toLowerCase());
      if (type !== 'object' && type !== 'array') parameters.push({ header, keys });
      // The official TypeScript client drops the tool unless `type` is one name, so ["string", "null"] fails too.
      if (type !== 'string' && type !== 'integer' && type !== 'boolean') {
        const found = type === undefined ? 'with no "type"' : `of type ${quote(type)}`;
        report(`is on a property ${found}, not "string", "integer" or "boolean"`);
      }
    }
  }
  return { parameters, problems };
}

function propertyChain({ parent, keyword, name }: SchemaNode): string[] | null {
  if (!parent) return [];
  if (keyword !== 'properties' || name === null) return null;
  return propertyChain(parent)?.concat(name) ?? null;
}
