import type { MediaProblems } from '../model/calls.js';
import { arrayAt, dig, type Json, stringAt } from '../model/json.js';
import { actualImageType, isBase64 } from '../text/media.js';

/** Each place in a tool result, resource or prompt that may hold binary data. */
function* holdersIn(result: Json): Iterable<[path: string, holder: Json | undefined]> {
  for (const list of ['content', 'contents', 'messages']) {
    for (const [index, item] of arrayAt(result, list).entries()) {
      const [path, block] =
        list === 'messages' ? [`/${list}/${index}/content`, dig(item, 'content')] : [`/${list}/${index}`, item];
      yield [path, block];
      yield [`${path}/resource`, dig(block, 'resource')];
    }
  }
}

export function mediaProblems(result: Json): MediaProblems {
  const problems: MediaProblems = {};
  for (const [path, holder] of holdersIn(result)) {
    const key = stringAt(holder, 'blob') === undefined ? 'data' : 'blob';
    const [data, mimeType] = [stringAt(holder, key), stringAt(holder, 'mimeType')];
    if (data === undefined || stringAt(holder, 'type') === 'text') continue;
    if (!isBase64(data)) {
      problems.base64 ??= {
        path: `${path}/${key}`,
        message: data.startsWith('data:') ? 'is a data: URL, not bare base64' : 'is not base64',
      };
      continue;
    }
    const actual = mimeType && actualImageType(data, mimeType);
    if (actual)
      problems.label ??= {
        path: `${path}/mimeType`,
        message: `says ${mimeType.slice(0, 40)}, but the bytes are ${actual}`,
      };
  }
  return problems;
}
