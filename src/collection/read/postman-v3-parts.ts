import { arrayAt, dig, type Json, type JsonObject, stringAt } from '../../model/json.js';
import { keyOf, keyValues, textOf } from './values.js';

/** What a collection, a folder and a request have in common, as v2.1 spells it. */
export function sharedParts(part: JsonObject, fallbackName: string): JsonObject {
  const [auth] = [part.auth].flat();
  const type = stringAt(auth, 'type');
  return {
    name: part.name ?? fallbackName,
    description: part.description,
    order: part.order,
    auth: type ? { type, [type]: dig(auth, 'credentials') ?? dig(auth, type) } : undefined,
    event: arrayAt(part, 'scripts').map((script) => {
      const moment = stringAt(script, 'type') ?? '';
      const listen = /^(?:http:|graphql:)?before/.test(moment)
        ? 'prerequest'
        : /^(?:http:|graphql:)?after/.test(moment)
          ? 'test'
          : moment;
      return { listen, script: { exec: dig(script, 'code') }, disabled: dig(script, 'disabled') };
    }),
    protocolProfileBehavior: part.settings ?? part.protocolProfileBehavior,
  };
}

export function itemOf(request: JsonObject, fallbackName: string, kind: 'http' | 'graphql'): JsonObject {
  const variable = keyValues(request.pathVariables);
  const declared = new Set(variable.map(keyOf));
  // The earlier dialect writes a path variable as `{{id}}`.
  const raw = textOf(request.url).replace(/(?<=[^/]\/)\{\{([^{}./]+)\}\}(?=[/?#]|$)/g, (whole, key) =>
    declared.has(key) ? `:${key}` : whole,
  );
  const isGraphql = kind === 'graphql';
  return {
    ...sharedParts(request, fallbackName),
    request: {
      method: isGraphql ? 'POST' : request.method,
      url: { raw, query: request.queryParams, variable },
      header: request.headers,
      body: isGraphql ? { mode: kind, graphql: request } : bodyOf(request.body),
    },
  };
}

function bodyOf(body: Json | undefined): JsonObject | undefined {
  const type = stringAt(body, 'type') ?? 'text';
  const content = dig(body, 'content');
  if (type === 'none') return undefined;
  if (['urlencoded', 'formdata', 'graphql', 'file'].includes(type)) return { mode: type, [type]: content };
  return { mode: 'raw', raw: content, options: { raw: { language: type } } };
}
