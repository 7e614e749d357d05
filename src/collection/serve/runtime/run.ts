import { Collection, type Request } from 'postman-collection';
import { type Run, Runner } from 'postman-runtime';
import type { Auth } from '../../../model/api.js';
import type { Draft } from '../draft.js';
import type { DraftBody } from '../draft-body.js';
import type { Pair } from '../parameters.js';

/** A run of one request, not yet started. Our own deadline replaces the runtime's. */
export function createRun(draft: Draft, item: object, options: object): Promise<Run> {
  const { url, query, ...request } = draft;
  const collection = new Collection({ item: [{ ...item, request: { ...request, url } }] });
  // Added as a list, since the text of a URL would be split again at every `&`.
  collection.forEachItem((only) => only.request.url.addQueryParams(query));
  return new Promise((resolve, reject) => {
    new Runner().run(collection, { timeout: { global: 0 }, disableSNR: true, ...options }, (error, run) =>
      error ? reject(error) : resolve(run),
    );
  });
}

/** A request as a script left it, without any proxy, certificate or file that it named. */
export function toDraft(request: Request): Draft {
  const { header, body, auth, url } = request.toJSON() as {
    header?: Pair[];
    body?: DraftBody & { disabled?: boolean };
    auth?: Auth;
    url?: { query?: Pair[] };
  };
  const enabled = (pairs: (Pair & { disabled?: boolean; type?: string })[] = []) =>
    pairs
      .filter(({ disabled, type }) => !disabled && type !== 'file')
      .map(({ key, value, contentType }) => ({ key, value: value === null ? null : String(value ?? ''), contentType }));
  const hasBody = body && !body.disabled && body.mode !== 'file';
  return {
    method: request.method,
    url: request.url.toString().replace(/[?#].*/s, ''),
    query: enabled(url?.query),
    header: enabled(header),
    body: hasBody ? { ...body, urlencoded: enabled(body.urlencoded), formdata: enabled(body.formdata) } : undefined,
    auth,
  };
}
