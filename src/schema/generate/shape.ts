import type { Json } from '../../model/json.js';
import type { LinkedSchema } from '../refs.js';
import { childrenOf, keywordsOf, type SchemaNode } from '../walk.js';

/** The schemas that one value must satisfy together, with references followed and alternatives chosen. */
export type Shape = readonly SchemaNode[];

/** Where a value goes. */
export interface Slot {
  /** The nearest property name. */
  name: string;
  /** A JSON Pointer into the arguments. */
  path: string;
  /** The shapes of the values around it, outermost first. */
  trail: readonly Shape[];
  includeOptional: boolean;
  /** Its part of an enclosing default or example. */
  seed?: Json | undefined;
}

/** What the builder of each type needs from the search. */
export interface Source {
  schema: LinkedSchema;
  /** Whether so much work is spent that extras should be left out. */
  isWeary: boolean;
  /** Distinct values that satisfy all the nodes, dullest first. */
  values(nodes: Shape, slot: Slot): Iterable<Json>;
  fits(nodes: Shape, value: Json): boolean;
  /** Notes that a value fitted here until its real host was swapped out. */
  noteRealHost(slot: Slot): void;
  /** Notes that no value was found for a property that must be there. */
  blame(slot: Slot): void;
}

export function valuesOf(shape: Shape, keyword: string): Json[] {
  return shape.map((node) => keywordsOf(node)[keyword]).filter((value) => value !== undefined);
}

export function textsOf(shape: Shape, keyword: string): string[] {
  return valuesOf(shape, keyword).filter((value) => typeof value === 'string');
}

export function numbersOf(shape: Shape, keyword: string): number[] {
  return valuesOf(shape, keyword).filter((value) => typeof value === 'number');
}

export function subschemasOf(shape: Shape, keyword: string): SchemaNode[] {
  return shape.flatMap((node) => childrenOf(node, keyword));
}

export function sizeRange(shape: Shape, of: 'Length' | 'Items' | 'Properties'): { least: number; most: number } {
  return { least: Math.max(0, ...numbersOf(shape, `min${of}`)), most: Math.min(...numbersOf(shape, `max${of}`)) };
}

/** The server's closed list of values, if it gives one. */
export function choicesOf(shape: Shape): Json[] | undefined {
  const constants = valuesOf(shape, 'const');
  return constants.length > 0 ? constants : valuesOf(shape, 'enum').find((choices) => Array.isArray(choices));
}

/** How many of the enclosing values have this same shape, which only a recursive schema allows. */
export function recursionDepth(shape: Shape, { trail }: Slot): number {
  const last = shape.at(-1);
  return last ? trail.filter((outer) => outer.at(-1) === last).length : 0;
}

export function* take<Item>(items: Iterable<Item>, count: number): Iterable<Item> {
  let taken = 0;
  for (const item of items) {
    yield item;
    if (++taken >= count) return;
  }
}
