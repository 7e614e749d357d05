import { LimitError } from '../../model/limits.js';
import { FORMATS, formatNamed } from './formats.js';
import { type HostOdds, RESERVED, withReservedHosts } from './hosts.js';
import { hostOdds, meaningfulStrings } from './meaning.js';
import { joinedSamples, patternSamples } from './pattern-samples.js';
import { type Shape, type Slot, type Source, sizeRange, textsOf } from './shape.js';

const PLAIN = 'test';
const VARIANTS = 4;
const LONGEST = 100_000;
/** What a pattern often asks for, in forms that randexp would fill with made-up hosts. */
const ADDRESSES = [
  ...[FORMATS.uri.sample, `${FORMATS.uri.sample}/${PLAIN}`, `http://${RESERVED.host}`, FORMATS.email.sample],
  ...[RESERVED.host, `www.${RESERVED.host}`, RESERVED.ipv4, RESERVED.ipv6, FORMATS.cidrv4.sample],
];

/** The text with reserved hosts, unless it then breaks the format. */
export function adaptString(
  source: Source,
  text: string,
  shape: Shape,
  slot: Slot,
  odds: HostOdds = hostOdds(shape, slot.name),
): string[] {
  const safe = withReservedHosts(text, odds);
  if (safe !== text && source.fits(shape, text) && !source.fits(shape, safe)) source.noteRealHost(slot);
  return textsOf(shape, 'format').every((name) => formatNamed(name)?.looksRight.test(safe) ?? true) ? [safe] : [];
}

export function* strings(source: Source, shape: Shape, slot: Slot): Iterable<string> {
  const { least, most } = sizeRange(shape, 'Length');
  if (least > LONGEST) throw new LimitError('schemaNodes');
  const odds = hostOdds(shape, slot.name);
  const declared = [...textsOf(shape, 'format'), ...textsOf(shape, 'contentEncoding')];
  const formatted = declared.flatMap((name) => formatNamed(name)?.sample ?? []);
  const suited = [...formatted, ...meaningfulStrings(shape, slot.name)];
  const plain = PLAIN.padEnd(least, 'a').slice(0, most);
  const best = suited.find((text) => least <= text.length && text.length <= most) ?? plain;
  const patterns = textsOf(shape, 'pattern');

  for (const text of [...suited.map((sample) => lengthened(sample, least)), plain]) {
    yield* adaptString(source, text, shape, slot, odds);
  }
  if (patterns.length > 0) {
    // We made these up, so any dotted name in them might be someone's domain.
    const strictOdds = odds === 'certain' ? odds : 'likely';
    const samples = [
      ...joinedSamples(patterns, least),
      ...patterns.flatMap((pattern) => patternSamples(pattern, least)),
    ];
    const padded = samples.map((sample) => sample.padEnd(least, 'a'));
    const isAddress = (sample: string) => /:\/\/|@/.test(sample) || withReservedHosts(sample, strictOdds) !== sample;
    const stock = samples.slice(0, 1).some(isAddress) ? ADDRESSES : [];
    const around = patterns.length > 1 ? stock.flatMap((address) => joinedSamples(patterns, least, address)) : [];
    for (const text of new Set([
      ...stock,
      ...around,
      ...samples,
      ...padded,
      ...ADDRESSES,
      'Test-1234!'.padEnd(least, 'a'),
    ])) {
      yield* adaptString(source, text, shape, slot, strictOdds);
    }
  }
  // An array of unique items, or an object with made-up keys, needs as many different strings as it has entries.
  const outer = slot.trail.at(-1) ?? [];
  const wanted = VARIANTS + sizeRange(outer, 'Items').least + sizeRange(outer, 'Properties').least;
  for (let number = 2; number < wanted; number++)
    yield* adaptString(source, numbered(best, number, most), shape, slot, odds);
}

function lengthened(sample: string, least: number): string {
  if (sample.length >= least) return sample;
  if (sample.includes('://')) return `${sample}/`.padEnd(least, 'a');
  return sample.includes('@') ? sample.padStart(least, 'a') : sample;
}

/** Another string of the same kind. */
function numbered(text: string, number: number, most: number): string {
  if (text.includes('://')) return `${text}/${number}`;
  if (text.includes('@')) return text.replace('@', `${number}@`);
  if (text === RESERVED.host) return `host${number}.${text}`;
  if (/\d/.test(text)) return text.replace(/\d+(?=\D*$)/, (digits) => String(number).padStart(digits.length, '0'));
  return text.slice(0, Math.max(0, most - String(number).length)) + number;
}
