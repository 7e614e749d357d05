import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { fromRoot } from '../paths.js';

const SOURCE = fromRoot('node_modules/gpt-tokenizer/data/o200k_base.tiktoken');
const output = (extension) => fromRoot(`src/generated/o200k.${extension}`);

/** Under half full, since most look-ups during a merge are misses. */
const SLOTS = 2 ** 19;

/** FNV-1a. The generated module gets this very function, so that the writer and the reader cannot disagree. */
function firstSlot(bytes, start, end) {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return (hash >>> 0) % SLOTS;
}

/**
 * An open-addressed table of little-endian 32-bit slots, then the bytes of every token in the order of their ranks.
 * A slot is 0, or `offset << 8 | length`. Offsets rise with rank, so a slot's value also serves as the rank.
 */
function buildTable(source) {
  const lines = source.trim().split('\n');
  const slots = Buffer.alloc(SLOTS * 4);
  let offset = 0;
  const tokens = lines.map((line, rank) => {
    const [base64, statedRank] = line.split(' ');
    const token = Buffer.from(base64, 'base64');
    if (Number(statedRank) !== rank || token.length > 255) throw new Error(`Token ${rank} does not fit the table.`);
    let slot = firstSlot(token, 0, token.length);
    while (slots.readInt32LE(slot * 4) !== 0) slot = (slot + 1) % SLOTS;
    slots.writeInt32LE(offset * 256 + token.length, slot * 4);
    offset += token.length;
    return token;
  });
  return Buffer.concat([slots, ...tokens]);
}

const READER = `import { readFileSync } from 'node:fs';
export const SLOTS = ${SLOTS};
export ${firstSlot}
export function readTable() {
  return readFileSync(new URL('./o200k.bin', import.meta.url));
}
`;

const TYPES = `export const SLOTS: number;
export function firstSlot(bytes: Uint8Array, start: number, end: number): number;
export function readTable(): Uint8Array;
`;

/** Writes the o200k_base ranks in a form that is ready as soon as it is read: parsing them takes a third of a second. */
export async function generate() {
  const source = readFileSync(SOURCE, 'latin1');
  const script = readFileSync(new URL(import.meta.url));
  const reader = `// ${createHash('sha256').update(source).update(script).digest('hex')}\n${READER}`;
  const isWhole = ['bin', 'd.ts', 'js'].every((extension) => existsSync(output(extension)));
  if (isWhole && readFileSync(output('js'), 'utf8') === reader) return;

  mkdirSync(fromRoot('src/generated'), { recursive: true });
  await writeFileAtomic(output('bin'), buildTable(source));
  await writeFileAtomic(output('d.ts'), TYPES);
  // Last, because its first line vouches for the other two.
  await writeFileAtomic(output('js'), reader);
}
