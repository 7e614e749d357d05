import type { List } from '../model/evidence.js';
import { type Json, stringAt } from '../model/json.js';

/** Removes items and their namesakes: there is no telling which of two tools with one name would run. */
export function leaveOut(list: List, isOut: (index: number) => boolean): void {
  const names = new Set(list.items.flatMap((item, index) => (isOut(index) && stringAt(item, 'name')) || []));
  const stays = (item: Json, index: number) => !isOut(index) && !names.has(stringAt(item, 'name') ?? '');
  if (list.onFirstPage !== undefined) list.onFirstPage = list.items.slice(0, list.onFirstPage).filter(stays).length;
  list.items = list.items.filter(stays);
}
