import { dig, type Json, type JsonObject, stringAt } from '../model/json.js';
import { headerParameters } from '../schema/header-parameters.js';

const PLAIN_VALUE = /^(?:[\x21-\x7e](?:[\x20-\x7e]*[\x21-\x7e])?)?$/;
const NAMED_BY: Record<string, string> = {
  'tools/call': 'name',
  'prompts/get': 'name',
  'resources/read': 'uri',
  'tasks/get': 'taskId',
  'tasks/update': 'taskId',
  'tasks/cancel': 'taskId',
};

function headerValue(value: string): string {
  const looksEncoded = value.startsWith('=?base64?') && value.endsWith('?=');
  return PLAIN_VALUE.test(value) && !looksEncoded ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

/** The tool, prompt or resource that a request is about. */
export function requestName(method: string, params: JsonObject | undefined): string | undefined {
  const key = NAMED_BY[method];
  return key && stringAt(params, key);
}

/** The parts of a modern request's body that HTTP headers must repeat. */
export function mirroredHeaders(method: string, params?: JsonObject, inputSchema?: Json): Record<string, string> {
  const headers: Record<string, string> = { 'Mcp-Method': method };
  const name = requestName(method, params);
  if (name !== undefined) headers['Mcp-Name'] = headerValue(name);
  for (const { header, keys } of inputSchema === undefined ? [] : headerParameters(inputSchema).parameters) {
    const value = dig(params, 'arguments', ...keys);
    if (value !== undefined && typeof value !== 'object') headers[`Mcp-Param-${header}`] = headerValue(String(value));
  }
  return headers;
}
