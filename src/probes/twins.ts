import { isDeepStrictEqual } from 'node:util';
import type { Evidence, Listing, ListName } from '../model/evidence.js';
import type { Json } from '../model/json.js';

/**
 * The same item at the same place in the first era's list. A server of two eras lists everything twice, and an item
 * that is replaced by its twin takes no more memory.
 */
export function twinOf(
  { listings: [first] }: Evidence,
  listing: Listing,
  name: ListName,
  index: number,
  item: Json,
): Json | undefined {
  const twin = first === listing ? undefined : first?.lists[name]?.items[index];
  return isDeepStrictEqual(twin, item) ? twin : undefined;
}
