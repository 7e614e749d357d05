import { firstSlot, readTable, SLOTS } from '../generated/o200k.js';

const NO_TOKEN = 0x7fffffff;
const TOKEN_BYTES_AT = SLOTS * 4;

let table: DataView | undefined;

function openTable(): DataView {
  const { buffer, byteOffset, byteLength } = readTable();
  return new DataView(buffer, byteOffset, byteLength);
}

/** A number that sorts as the token's rank does. scripts/generate/token-ranks.js describes the table. */
function rankOf(bytes: Uint8Array, start: number, end: number): number {
  table ??= openTable();
  for (let slot = firstSlot(bytes, start, end); ; slot = (slot + 1) % SLOTS) {
    const entry = table.getInt32(slot * 4, true);
    if (entry === 0) return NO_TOKEN;
    if ((entry & 0xff) !== end - start) continue;
    const shift = TOKEN_BYTES_AT + (entry >>> 8) - start;
    let at = start;
    while (at < end && bytes[at] === table.getUint8(at + shift)) at++;
    if (at === end) return entry;
  }
}

/** The leftmost of the lowest rank, or -1 when no pair is a token. */
function bestPair(ranks: number[]): number {
  let best = -1;
  let lowest = NO_TOKEN;
  for (let part = 0; part < ranks.length; part++) {
    const rank = ranks[part] ?? NO_TOKEN;
    if (rank < lowest) {
      lowest = rank;
      best = part;
    }
  }
  return best;
}

/** How many tokens are left of the first `length` bytes after joining neighbours, the best-ranked pair first. */
export function countMerged(bytes: Uint8Array, length: number): number {
  if (rankOf(bytes, 0, length) !== NO_TOKEN) return 1;
  // Part i runs from bounds[i] to bounds[i + 1], and ranks[i] is the rank of parts i and i + 1 joined.
  const bounds: number[] = [];
  const ranks: number[] = [];
  const rankOfPair = (part: number) => rankOf(bytes, bounds[part] ?? 0, bounds[part + 2] ?? 0);
  for (let at = 0; at <= length; at++) bounds.push(at);
  for (let part = 0; part < length - 1; part++) ranks.push(rankOfPair(part));

  for (let part = bestPair(ranks); part >= 0; part = bestPair(ranks)) {
    bounds.splice(part + 1, 1);
    ranks.splice(part, 1);
    if (part < ranks.length) ranks[part] = rankOfPair(part);
    if (part > 0) ranks[part - 1] = rankOfPair(part - 1);
  }
  return bounds.length - 1;
}
