import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startStandIn } from '../servers/api-stand-in.js';
import { serve } from '../servers/api-stand-in-client.js';
import { scratchFolder } from '../support/scratch.js';

const string = { type: 'string' };
const parameters = [
  { name: 'name', in: 'path', required: true, schema: string },
  { name: 'kind', in: 'path', required: true, schema: string },
  { name: 'note', in: 'header', schema: string },
  { name: 'tag', in: 'query', schema: { type: 'array', items: string } },
  { name: 'ids', in: 'query', explode: false, schema: { type: 'array', items: string } },
  { name: 'filter', in: 'query', style: 'deepObject', explode: true, schema: { type: 'object' } },
  { name: 'page', in: 'query', schema: { type: 'object', properties: { size: { type: 'integer' } } } },
];
const document = {
  openapi: '3.0.3',
  info: { title: 'Files', version: '1' },
  paths: {
    '/echo/{name}.{kind}': { get: { operationId: 'get_file', parameters, responses: { 200: { description: 'OK' } } } },
  },
};

test('OpenAPI parameters are sent in their styles, and add no others', async () => {
  const api = await startStandIn();
  onTestFinished(api.close);
  const server = await serve([join(scratchFolder({ 'api.json': document }), 'api.json'), '--base-url', api.url]);
  onTestFinished(server.close);
  const call = (args) => server.call('get_file', { name: '{kind}', kind: 'txt', ...args });

  expect((await call({ note: 'a\r\nX-Admin: 1' })).text).toContain('line breaks');
  expect((await call({ page: { admin: true } })).isError).toBe(true);
  expect(api.seen).toEqual([]);

  await call({ note: '{{$guid}}', tag: ['a', 'b&c'], ids: ['1', '2'], filter: { 'x&y': '{{z}}' }, page: { size: 5 } });
  const [{ path, headers, query }] = api.seen;
  expect([path, headers.note]).toEqual(['/echo/%7Bkind%7D.txt', '{{$guid}}']);
  expect(query.map((pair) => pair.join(' '))).toEqual(['tag a', 'tag b&c', 'ids 1,2', 'filter[x&y] {{z}}', 'size 5']);
});
