import { dig, type Json } from '../../model/json.js';
import { choicesOf, sizeRange } from '../generate/shape.js';
import { type Form, type Place, withProperty } from '../place.js';
import { isIdentifier } from '../quantities.js';
import { arrayFor, isWithinReach, objectFor, resized, scalarEdges, typesToTry } from './edges.js';
import { briefestTime, randomNumber } from './numbers.js';
import type { Random } from './random.js';
import { randomString } from './strings.js';

const MOST_EXTRA_ITEMS = 5;

/** The value with one random change, at any depth. It may be invalid, or undefined when nothing came to mind. */
export function mutate(place: Place, current: Json | undefined, random: Random): Json | undefined {
  const form = random.pick(place.forms);
  if (!form) return undefined;
  const choices = choicesOf(form.shape);
  if (choices) return random.pick(choices);
  const type = random.pick(typesToTry(form)) ?? 'null';
  if (type === 'object') return mutateObject(form, current, random);
  if (type === 'array') return mutateArray(form, current, random);
  return (
    (random.chance(0.6) ? randomScalar(form, type, random) : undefined) ?? random.pick([...scalarEdges(form, type)])
  );
}

function randomScalar(form: Form, type: string, random: Random): Json | undefined {
  if (type === 'number') return randomNumber(form, random);
  return type === 'string' ? randomString(form, random) : undefined;
}

function mutateObject(branch: Form, current: Json | undefined, random: Random): Json | undefined {
  const object = objectFor(branch, current);
  if (!object || !isWithinReach(branch)) return object;
  const form = branch.given(object);
  const names = form.names(object).filter((name) => briefestTime(form.child(name)) === undefined);
  // With its id spoiled a call ends at "not found", before the other changes can matter.
  const others = names.filter((name) => !isIdentifier(name) || dig(object, name) === undefined);
  const name = random.pick(others.length > 0 ? others : names);
  if (name === undefined) return object;
  const before = dig(object, name);
  if (before !== undefined && !form.required.includes(name) && random.chance(0.25)) {
    return withProperty(object, name, undefined);
  }
  const after = mutate(form.child(name), before, random);
  return after === undefined ? object : branch.setting(object, name, after);
}

function mutateArray(form: Form, current: Json | undefined, random: Random): Json | undefined {
  const items = arrayFor(form, current);
  if (!items || !isWithinReach(form)) return items;
  if (items.length === 0 || random.chance(0.3)) {
    const { least, most } = sizeRange(form.shape, 'Items');
    return resized(form, items, random.between(least, Math.min(most, least + MOST_EXTRA_ITEMS)));
  }
  const index = random.between(0, items.length - 1);
  const item = mutate(form.child(index), items[index], random);
  return item === undefined ? items : items.with(index, item);
}
