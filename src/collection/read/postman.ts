import type { Api, ApiFormat, Auth, Operation, Script } from '../../model/api.js';
import { arrayAt, dig, isObject, type Json, type JsonObject, stringAt } from '../../model/json.js';
import { readRequest } from './postman-request.js';
import { descriptionOf, isDisabled, keyOf, keyValues, textOf, variablesOf } from './values.js';

type Inherited = Pick<Operation, 'folders' | 'auth' | 'scripts' | 'behavior'>;

const BODY_MODES = new Set(['none', 'raw', 'urlencoded', 'formdata', 'graphql', 'file']);

/** Reads v2.0 and v2.1, to which the other versions are converted. */
export function readPostman(collection: JsonObject, format: ApiFormat): Api {
  const name = textOf(dig(collection, 'info', 'name') ?? collection.name).trim();
  const variables = variablesOf(collection.variable ?? collection.variables);
  const operations: Operation[] = [];
  const limitations: string[] = [];

  function visit(item: JsonObject, outer: Inherited): void {
    const itemName = textOf(item.name).trim();
    if (Array.isArray(item.item) && (item.item.length > 0 || !item.request)) {
      const inherited = inherit({ ...outer, folders: [...outer.folders, itemName] }, item, 'folder', itemName);
      for (const child of item.item.filter(isObject)) visit(child, inherited);
    } else if (item.request !== undefined) {
      const request = isObject(item.request) ? item.request : { url: item.request };
      const { behavior, ...inherited } = inherit(
        outer,
        { ...item, auth: request.auth ?? item.auth },
        'request',
        itemName,
      );
      const { strictSSL, ...harmless } = behavior;
      const mode = stringAt(request, 'body', 'mode');
      if (mode && !BODY_MODES.has(mode))
        limitations.push(
          `The body of ${JSON.stringify(itemName)} was left out: Postman has no mode ${JSON.stringify(mode)}.`,
        );
      operations.push({
        name: itemName,
        description: descriptionOf(request) || descriptionOf(item),
        ...readRequest(request),
        ...inherited,
        disablesStrictSsl: strictSSL === false,
        behavior: harmless,
      });
    }
  }

  const root = inherit({ folders: [], auth: null, scripts: [], behavior: {} }, collection, 'collection', name);
  for (const item of [collection.item].flat().filter(isObject)) visit(item, root);
  return { name, description: descriptionOf(collection.info), format, variables, operations, limitations };
}

function inherit(outer: Inherited, node: JsonObject, owner: Script['owner'], ownerName: string): Inherited {
  const own = arrayAt(node, 'event').flatMap((event): Script[] => {
    const listen = stringAt(event, 'listen');
    const code = stringAt(event, 'script') ?? dig(event, 'script', 'exec');
    const source = [code].flat().map(textOf).join('\n');
    const runs = (listen === 'prerequest' || listen === 'test') && !isDisabled(event) && source.trim() !== '';
    return runs ? [{ listen, source, owner, ownerName }] : [];
  });
  return {
    folders: outer.folders,
    auth: authOf(node.auth, outer.auth),
    scripts: [...outer.scripts, ...own],
    behavior: { ...outer.behavior, ...(isObject(node.protocolProfileBehavior) && node.protocolProfileBehavior) },
  };
}

function authOf(block: Json | undefined, inherited: Auth | null): Auth | null {
  const type = stringAt(block, 'type');
  if (!type || type === 'inherit') return inherited;
  if (type === 'noauth') return null;
  return {
    type,
    [type]: keyValues(dig(block, type)).map((entry) => ({ key: keyOf(entry), value: entry.value ?? '' })),
  };
}
