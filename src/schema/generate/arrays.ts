import { childPath, type Json } from '../../model/json.js';
import { canonical } from '../values.js';
import { childrenOf, keywordsOf } from '../walk.js';
import {
  numbersOf,
  recursionDepth,
  type Shape,
  type Slot,
  type Source,
  sizeRange,
  subschemasOf,
  take,
  valuesOf,
} from './shape.js';

const VARIANTS = 3;

/** One element, a whole tuple, or as few as the schema allows; with a seed, as many as that has. */
export function* arrays(source: Source, shape: Shape, slot: Slot, seed?: Json[]): Iterable<Json[]> {
  const { least, most } = sizeRange(shape, 'Items');
  const contained = subschemasOf(shape, 'contains');
  const containedCount = contained.length > 0 ? Math.max(1, ...numbersOf(shape, 'minContains')) : 0;
  const tupleLength = Math.max(0, ...shape.map((node) => tupleOf(node).length));
  const isUnique = valuesOf(shape, 'uniqueItems').includes(true);

  /** `variant` is how many of the dullest values the first item skips. */
  const build = (length: number, variant: number): Json[] | undefined => {
    const items: Json[] = [];
    const used = new Set<string>();
    for (let index = 0; index < length; index++) {
      const nodes = [...itemSchemas(shape, index), ...(!seed && index >= length - containedCount ? contained : [])];
      const itemSlot = {
        ...slot,
        path: childPath(slot.path, index),
        trail: [...slot.trail, shape],
        seed: seed?.[index],
      };
      const [item] = take(unused(source.values(nodes, itemSlot), used, index === 0 ? variant : 0), 1);
      if (item === undefined) return undefined;
      items.push(item);
      if (isUnique) used.add(canonical(item));
    }
    return items;
  };

  const fewest = Math.max(least, containedCount);
  const usual = recursionDepth(shape, slot) > 0 || source.isWeary ? fewest : Math.max(fewest, tupleLength, 1);
  const lengths = seed ? [seed.length] : [Math.min(usual, most), fewest, tupleLength + containedCount, usual + 1];
  for (const length of new Set(lengths)) {
    for (let variant = 0; length <= most && variant < (seed || length === 0 ? 1 : VARIANTS); variant++) {
      const items = build(length, variant);
      if (!items) break;
      yield items;
    }
  }
}

function* unused(values: Iterable<Json>, used: Set<string>, skip: number): Iterable<Json> {
  let skipped = 0;
  for (const value of values) if (!used.has(canonical(value)) && skipped++ >= skip) yield value;
}

function tupleOf(node: Shape[number]): Shape {
  return childrenOf(node, Array.isArray(keywordsOf(node).items) ? 'items' : 'prefixItems');
}

export function itemSchemas(shape: Shape, index: number): Shape {
  const declared = shape.flatMap((node) => {
    const rest = childrenOf(node, Array.isArray(keywordsOf(node).items) ? 'additionalItems' : 'items');
    return tupleOf(node)[index] ?? rest;
  });
  return declared.length > 0 ? declared : subschemasOf(shape, 'unevaluatedItems');
}
