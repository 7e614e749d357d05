import transformer from 'postman-collection-transformer';
import type { Api } from '../../model/api.js';
import { arrayAt, isObject, type JsonObject } from '../../model/json.js';
import { UsageError } from '../../model/usage-error.js';
import { readPostman } from './postman.js';

export async function readPostmanV1(collection: JsonObject, file: string): Promise<Api> {
  const converted = await new Promise((resolve, reject) => {
    transformer.convert(
      withEveryRequest(collection),
      { inputVersion: '1.0.0', outputVersion: '2.1.0' },
      (error, result) => (error ? reject(error) : resolve(result)),
    );
  }).catch(() => undefined);
  if (!isObject(converted)) throw new UsageError(`${file} is a damaged Postman v1 collection. Export it again as v2.1`);
  return readPostman(converted, 'postman-v1');
}

/** The converter drops a request that no `order` lists, and the oldest exports have no `order`. */
function withEveryRequest(collection: JsonObject): JsonObject {
  const requests = arrayAt(collection, 'requests')
    .filter(isObject)
    .map((request, index) => ({ ...request, id: request.id ?? `request-${index}` }));
  const listed = new Set([collection, ...arrayAt(collection, 'folders')].flatMap((owner) => arrayAt(owner, 'order')));
  const unlisted = requests.map(({ id }) => id).filter((id) => !listed.has(id));
  return { ...collection, requests, order: [...arrayAt(collection, 'order'), ...unlisted] };
}
