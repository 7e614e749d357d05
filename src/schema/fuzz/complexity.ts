import { dig, isObject, type Json } from '../../model/json.js';
import { isEqual, lengthOf } from '../values.js';

const NUMBER_RESOLUTION = 1_000;

/**
 * How far a value is from its counterpart in the base: zero when they are equal, else more the bigger it is. It is a
 * whole number and never negative, so shrinking that always lowers it must end.
 */
export function complexity(value: Json | undefined, base: Json | undefined): bigint {
  if (isEqual(value, base)) return 0n;
  return value === undefined ? 1n : 2n + bulk(value, base);
}

function bulk(value: Json, base: Json | undefined): bigint {
  if (typeof value === 'string') return BigInt(lengthOf(value));
  if (typeof value === 'number')
    return BigInt(Math.ceil(Math.min(Math.abs(value) * NUMBER_RESOLUTION, Number.MAX_VALUE)));
  if (Array.isArray(value)) {
    // Each item is measured against its nearest match, so that removing one never makes the rest count for more.
    const models = Array.isArray(base) && base.length > 0 ? base : [undefined];
    const nearest = (item: Json) => least(models.map((model) => complexity(item, model)));
    return sum(value.map((item) => 1n + nearest(item)));
  }
  if (!isObject(value)) return 0n;
  const names = new Set([...Object.keys(value), ...Object.keys(isObject(base) ? base : {})]);
  return sum([...names].map((name) => complexity(dig(value, name), dig(base, name))));
}

function sum(parts: bigint[]): bigint {
  return parts.reduce((total, part) => total + part, 0n);
}

function least(options: bigint[]): bigint {
  return options.toSorted((one, other) => Number(one - other))[0] ?? 0n;
}
