import { numbersOf, type Shape, type Slot, sizeRange } from './shape.js';

const TRIES = 24;

/** 1 where it is allowed, else the lowest allowed number, or the highest when all are below 1. */
export function* numbers(shape: Shape, slot: Slot): Iterable<number> {
  const low = Math.max(...numbersOf(shape, 'minimum'), ...numbersOf(shape, 'exclusiveMinimum'));
  const high = Math.min(...numbersOf(shape, 'maximum'), ...numbersOf(shape, 'exclusiveMaximum'));
  const multiples = numbersOf(shape, 'multipleOf').filter((multiple) => multiple > 0);
  const start = Math.min(Math.max(1, low), high);
  // An array of unique items needs as many different numbers as it has items.
  const tries = TRIES + sizeRange(slot.trail.at(-1) ?? [], 'Items').least;

  const candidates = [start];
  const product = multiples.reduce((all, multiple) => all * multiple, 1);
  for (const step of new Set([...multiples, product, product * 10, product * 1000])) {
    const first = Math.ceil(start / step);
    for (let count = 0; count < tries; count++) candidates.push(tidy((first + count) * step));
    for (let count = 1; count < tries; count++) candidates.push(tidy((first - count) * step));
  }
  for (const share of [0.5, 0.25, 0.75]) candidates.push(low + (high - low) * share);
  candidates.push(start + 0.5, start - 0.5, low + Math.abs(low), high - Math.abs(high));

  const usable = candidates.filter((value) => Number.isFinite(value) && low <= value && value <= high);
  // Many validators divide without allowing for rounding, so prefer what they too would accept.
  const dividesExactly = (value: number) => multiples.every((multiple) => Number.isInteger(value / multiple));
  yield* new Set([...usable.filter(dividesExactly), ...usable]);
}

/** 0.30000000000000004 becomes 0.3. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(15));
}
