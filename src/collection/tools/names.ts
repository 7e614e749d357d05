import { createHash } from 'node:crypto';
import type { ApiTool, Operation } from '../../model/api.js';
import { readWording } from '../../text/wording.js';
import { words } from '../../text/words.js';
import { pathOf } from '../read/base-url.js';
import type { Screen } from './screen.js';

const LONGEST_NAME = 64;
const HASH_LENGTH = 6;
/** Latin letters that have no accent to take off. */
const LETTERS = new Map(Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', þ: 'th', ı: 'i' }));

export interface Request {
  operation: Operation;
  readOnly: boolean;
}

function wordsOf(text: string): string[] {
  const joined = text.replace(/['’]/g, '').replace(/OAuth|GraphQL/g, (word) => word[0] + word.slice(1).toLowerCase());
  const unaccented = joined.normalize('NFKD').replace(/\p{M}/gu, '');
  // A number stays with the word before it, as in `v2` and `oauth1`.
  return unaccented
    .split(/[^\p{L}\p{N}]+/u)
    .flatMap((part) =>
      words(part)
        .join(' ')
        .replace(/(?<=[a-z]) (?=\d)/g, '')
        .split(' '),
    )
    .map((word) => word.replace(/[^ -~]/g, (letter) => LETTERS.get(letter) ?? letter))
    .filter(Boolean);
}

const isAscii = (word: string) => /^[a-z\d]+$/.test(word);

/** Postman names an unnamed request after its URL, query and all. */
export function titleOf(operation: Operation, screen: Screen): string {
  const isUrl = operation.name === '' || /^(?:https?:\/\/|\{\{[^{}]+\}\}\/)\S*$/.test(operation.name);
  return screen.text(
    isUrl ? `${operation.method} ${pathOf(operation)}`.trim() : operation.name.replace(/\?\S+=\S*/, ''),
  );
}

/** A name in another script stays in the title, and the method and path stand in for it. */
function ownWords(operation: Operation, screen: Screen): string[] {
  const own = wordsOf(operation.id ?? titleOf(operation, screen));
  if (own.length > 0 && own.every(isAscii)) return own;
  const route = wordsOf(`${operation.method} ${screen.text(pathOf(operation))}`);
  return [...route, ...own.filter((word) => !route.includes(word))].filter(isAscii);
}

/** Outer folders are left out where the name would be too long with them. */
function fullName({ operation, readOnly }: Request, screen: Screen): string {
  const own = ownWords(operation, screen).join('_') || 'request';
  const folders = operation.folders
    .map((folder) => wordsOf(screen.text(folder)).filter(isAscii).join('_'))
    .filter(Boolean);
  if (operation.id && `${own}_`.startsWith(`${folders[0]}_`)) folders.pop();
  const build = () => {
    const name = [...folders, own].join('_');
    // `transfer_details` or `create_flow_get_order` would contradict its read-only label.
    const { nameAction } = readWording(name, operation.description);
    return readOnly && (nameAction === 'writes' || nameAction === 'destroys') ? `get_${name}` : name;
  };
  while (folders.length > 1 && build().length > LONGEST_NAME) folders.shift();
  // Some models refuse a name that starts with a digit.
  return build().replace(/^\d/, '_$&');
}

/** From the request alone, so that no name moves to another request when the collection is reordered. */
function withHash(name: string, operation: Operation, count: number): string {
  const { folders, name: own, id, method } = operation;
  const hash = createHash('sha256')
    .update(JSON.stringify([folders, own, id, method, pathOf(operation)]))
    .digest('hex');
  const suffix = `_${hash.slice(0, HASH_LENGTH)}${count > 1 ? `_${count}` : ''}`;
  return name.slice(0, LONGEST_NAME - suffix.length).replace(/_+$/, '') + suffix;
}

export function nameTools<T extends Request>(requests: T[], screen: Screen): (T & Pick<ApiTool, 'name' | 'naming'>)[] {
  const wanted = requests.map((request) => ({ request, full: fullName(request, screen) }));
  const uses = new Map<string, number>();
  for (const { full } of wanted) uses.set(full, (uses.get(full) ?? 0) + 1);
  const taken = new Set(uses.keys());
  return wanted.map(({ request, full }) => {
    const naming = { collided: uses.get(full) !== 1, wasCut: full.length > LONGEST_NAME };
    let name = full;
    if (naming.collided || naming.wasCut)
      for (let count = 1; taken.has(name); count++) name = withHash(full, request.operation, count);
    taken.add(name);
    return { ...request, name, naming };
  });
}
