import type { Body, Operation, Parameter } from '../../model/api.js';
import { dig, isObject, type Json, type JsonObject, stringAt } from '../../model/json.js';
import { isBlankJson, parseSavedJson } from './saved-json.js';
import { descriptionOf, isDisabled, isJsonType, keyOf, keyValues, savedParameter, textOf } from './values.js';

type Request = Pick<Operation, 'method' | 'url' | 'pathVariables' | 'query' | 'headers' | 'body'>;

export function readRequest(request: JsonObject): Request {
  const headers = typeof request.header === 'string' ? headerLines(request.header) : parameters(request.header);
  return {
    method: textOf(request.method).trim().toUpperCase() || 'GET',
    ...readUrl(request.url),
    headers,
    body: readBody(request.body, headers),
  };
}

function parameterOf(entry: JsonObject): Parameter {
  const isFile = entry.type === 'file';
  const contentType = stringAt(entry, 'contentType');
  return {
    ...savedParameter(keyOf(entry), isFile ? '' : textOf(entry.value)),
    description: descriptionOf(entry),
    disabled: isDisabled(entry),
    ...(isFile && { isFile }),
    ...(contentType && { contentType }),
  };
}

/** Postman saves the empty last row of its tables too. */
function named(list: Json | undefined): JsonObject[] {
  return keyValues(list).filter((entry) => textOf(entry.key ?? entry.name) !== '');
}

function parameters(list: Json | undefined): Parameter[] {
  return named(list).map(parameterOf);
}

function headerLines(text: string): Parameter[] {
  return [...text.matchAll(/^(\/\/)? *([^:\s]+): *(.*)$/gm)].map(([, comment, key = '', value = '']) => ({
    ...savedParameter(key, value),
    disabled: comment !== undefined,
  }));
}

function pairs(text: string): Parameter[] {
  return [...text.matchAll(/(?:^|&)([^&=]+)(?:=([^&]*))?/g)].map(([, key = '', value]) =>
    savedParameter(key, value ?? null),
  );
}

/** Postman sends what the parts say, and `raw` is only for show. Files that other tools write may have only `raw`. */
function addressOf(url: Json | undefined): string {
  if (!isObject(url)) return textOf(url);
  const joined = (parts: Json | undefined, separator: string) =>
    [parts ?? []]
      .flat()
      .map((part) => textOf(isObject(part) ? part.value : part))
      .join(separator);
  const host = joined(url.host, '.');
  if (host === '') return textOf(url.raw);
  const scheme = url.protocol ? `${textOf(url.protocol).replace(/:\/*$/, '')}://` : '';
  const user = stringAt(url, 'auth', 'user');
  const login = user ? `${user}:${textOf(dig(url, 'auth', 'password'))}@` : '';
  const path = joined(url.path, '/');
  const slash = path === '' || (typeof url.path === 'string' && path.startsWith('/')) ? '' : '/';
  const search = /\?.*/s.exec(textOf(url.raw))?.[0] ?? '';
  return `${scheme}${login}${host}${url.port ? `:${textOf(url.port)}` : ''}${slash}${path}${search}`;
}

function readUrl(url: Json | undefined): Pick<Request, 'url' | 'pathVariables' | 'query'> {
  const [, address = '', search = ''] = /^([^?#]*)(?:\?([^#]*))?/.exec(addressOf(url).trim()) ?? [];
  const listed = named(dig(url, 'query')).map((entry) => ({
    ...parameterOf(entry),
    ...(entry.value === null && { value: null }),
  }));
  const isComplete = listed.length > 0 && dig(url, 'host') !== undefined;
  const unlisted = isComplete ? [] : pairs(search).filter(({ key }) => !listed.some((other) => other.key === key));
  const saved = keyValues(dig(url, 'variable')).map(parameterOf);
  // As in Postman, the name in `:id.json` ends at the dot.
  const keys = new Set([...address.matchAll(/\/:([^/.]+)/g)].map(([, key = '']) => key));
  const pathVariables = [...keys].map((key) => ({
    ...(saved.find((variable) => variable.key === key) ?? savedParameter(key, '')),
    disabled: false,
    placeholder: `:${key}`,
  }));
  return { url: address || null, pathVariables, query: [...unlisted, ...listed] };
}

function readBody(body: Json | undefined, headers: Parameter[]): Body {
  if (!isObject(body) || body.disabled === true) return { mode: 'none' };
  const { mode } = body;
  if (mode === 'urlencoded' || mode === 'formdata') {
    const saved = body[mode];
    const fields = typeof saved === 'string' ? pairs(saved) : parameters(saved);
    return fields.length > 0 ? { mode, fields } : { mode: 'none' };
  }
  if (mode === 'graphql') {
    const [query, variables] = ['query', 'variables'].map((key) => textOf(dig(body, 'graphql', key)).trim());
    return { mode, query: query ?? '', variables: variables ?? '' };
  }
  if (mode === 'file') return { mode };
  if (mode !== 'raw') return { mode: 'none' };
  const contentType = headers.findLast(({ key, disabled }) => !disabled && /^content-type$/i.test(key))?.value ?? '';
  return rawBody(textOf(body.raw), stringAt(body, 'options', 'raw', 'language'), contentType);
}

function rawBody(raw: string, language: string | undefined, contentType: string): Body {
  // The header outranks the editor's language: a bulk request is edited as JSON and sent as NDJSON.
  const isDeclared = contentType && !contentType.includes('{{') ? isJsonType(contentType) : language === 'json';
  if (raw.trim() === '' || (isDeclared && isBlankJson(raw))) return { mode: 'none' };
  const parsed = parseSavedJson(raw);
  if (isDeclared) return { mode: 'json', raw, isDeclared, ...('problem' in parsed && parsed) };
  if ('value' in parsed && typeof parsed.value === 'object' && parsed.value) return { mode: 'json', raw, isDeclared };
  return { mode: 'raw', raw, ...(language && { language }) };
}
