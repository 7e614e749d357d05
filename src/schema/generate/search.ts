import { dig, isObject, type Json } from '../../model/json.js';
import { LIMITS, LimitError } from '../../model/limits.js';
import type { Matcher } from '../matcher.js';
import { type LinkedSchema, targetsOf } from '../refs.js';
import { canonical, isEqual } from '../values.js';
import { childrenOf, keywordsOf, type SchemaNode } from '../walk.js';
import { arrays } from './arrays.js';
import { numbers } from './numbers.js';
import { objects } from './objects.js';
import {
  choicesOf,
  recursionDepth,
  type Shape,
  type Slot,
  type Source,
  sizeRange,
  subschemasOf,
  valuesOf,
} from './shape.js';
import { adaptString, strings } from './strings.js';
import { typesOf } from './types.js';

const CHARACTERS_A_STEP = 100;

/** Each entry takes steps, so more than this could never be built, and trying takes memory. */
function refuseHuge(shape: Shape, of: 'Items' | 'Properties'): void {
  if (sizeRange(shape, of).least > LIMITS.schemaNodes / 2) throw new LimitError('schemaNodes');
}

/** Proposes values, dullest first, and lets the matcher decide. So a builder needs to be plausible, not right. */
export class Search implements Source {
  readonly schema: LinkedSchema;
  private steps = 0;
  private blamed: { path: string; reason: string } | undefined;
  private doubt: string | null = null;
  private realHostAt: string | null = null;

  constructor(private readonly matcher: Matcher) {
    this.schema = matcher.schema;
  }

  get isWeary(): boolean {
    return this.steps > LIMITS.schemaNodes / 10;
  }

  /** Why nothing was found. */
  get obstacle(): string {
    return this.blamed?.reason ?? this.doubt ?? 'no valid arguments were found';
  }

  noteRealHost({ path }: Slot): void {
    this.realHostAt = path;
  }

  blame({ path }: Slot): void {
    // A failure further in is the cause of this one.
    if (this.blamed?.path.startsWith(`${path}/`)) return;
    const isHost = `${this.realHostAt}/`.startsWith(`${path}/`);
    const why = this.doubt ?? (isHost ? 'it seems to need a real host, and only reserved ones are sent' : null);
    this.blamed = { path, reason: `no valid value was found for ${path}${why ? `: ${why}` : ''}` };
  }

  fits(nodes: Shape, value: Json): boolean {
    return nodes.every((node) => {
      const outcome = this.matcher.match(node, value);
      if (!outcome.isInvalid && outcome.doubt) this.doubt = outcome.doubt;
      return outcome.isValid;
    });
  }

  *values(nodes: Shape, slot: Slot): Iterable<Json> {
    const seen = new Set<string>();
    for (const value of this.refine([], nodes, slot)) {
      if (seen.size < seen.add(canonical(value)).size) yield value;
    }
  }

  /** Values for a shape that is already settled, and for what is added to it. */
  *refine(settled: Shape, added: Shape, slot: Slot): Iterable<Json> {
    for (const shape of this.shapes(settled, added, [])) {
      if (shape.some((node) => node.schema === false) || recursionDepth(shape, slot) > 1) continue;
      const tried = new Set<string>();
      for (const candidate of this.candidates(shape, slot)) {
        this.step(typeof candidate === 'string' ? 1 + Math.floor(candidate.length / CHARACTERS_A_STEP) : 1);
        if (this.fits([...settled, ...added], candidate)) {
          yield candidate;
          continue;
        }
        // The candidate may have set off a condition; build again with what that demands.
        const demands = this.consequences(shape, candidate).filter((node) => !shape.includes(node));
        const key = demands.map((node) => node.path).join();
        if (demands.length > 0 && tried.size < tried.add(key).size) yield* this.refine(shape, demands, slot);
      }
    }
  }

  /** Every way to follow the references and choose among the alternatives. */
  *shapes(settled: Shape, added: Shape, undecided: Shape[]): Iterable<Shape> {
    this.step();
    const shape = new Set(settled);
    const open = [...undecided];
    const pending = [...added];
    for (const node of pending) {
      if (shape.size === shape.add(node).size) continue;
      pending.push(...targetsOf(this.schema, node), ...childrenOf(node, 'allOf'));
      open.push(...[childrenOf(node, 'anyOf'), childrenOf(node, 'oneOf')].filter((branches) => branches.length > 0));
    }
    const [branches, ...later] = open;
    if (!branches) {
      yield [...shape];
      return;
    }
    const isNull = (node: SchemaNode) => Number(keywordsOf(node).type === 'null');
    for (const branch of branches.toSorted((one, other) => isNull(one) - isNull(other))) {
      yield* this.shapes([...shape], [branch], later);
    }
  }

  /** The conditional schemas that this value sets off. */
  consequences(shape: Shape, value: Json): SchemaNode[] {
    const conditional = shape.flatMap((node) =>
      childrenOf(node, 'if').flatMap((test) => childrenOf(node, this.fits([test], value) ? 'then' : 'else')),
    );
    const dependent = [...subschemasOf(shape, 'dependentSchemas'), ...subschemasOf(shape, 'dependencies')];
    return [...conditional, ...dependent.filter((node) => dig(value, node.name ?? '') !== undefined)];
  }

  private *candidates(shape: Shape, slot: Slot): Iterable<Json> {
    const isRoot = slot.trail.length === 0;
    const seeds = seedsOf(shape, slot).filter((seed) => !isRoot || isObject(seed));
    const choices = choicesOf(shape);
    if (choices) {
      yield* seeds.filter((seed) => choices.some((choice) => isEqual(choice, seed)));
      yield* choices.filter((choice) => choice !== null);
      if (choices.includes(null)) yield null;
      return;
    }
    // A default or example is rebuilt piece by piece, so that each string in it is checked for real hosts.
    for (const seed of seeds) {
      if (typeof seed === 'string') yield* adaptString(this, seed, shape, slot);
      else if (typeof seed !== 'object' || seed === null) yield seed;
      else if (!this.fits(shape, seed)) continue;
      else if (Array.isArray(seed)) yield* arrays(this, shape, slot, seed);
      else yield* objects(this, shape, slot, seed);
    }
    for (const type of isRoot ? ['object'] : typesOf(shape)) {
      if (type === 'object' || type === 'array') refuseHuge(shape, type === 'array' ? 'Items' : 'Properties');
      if (type === 'string') yield* strings(this, shape, slot);
      else if (type === 'number') yield* numbers(shape, slot);
      else if (type === 'boolean') yield* [false, true];
      else if (type === 'object') yield* objects(this, shape, slot);
      else if (type === 'array') yield* arrays(this, shape, slot);
      else yield null;
    }
  }

  private step(steps = 1): void {
    this.steps += steps;
    if (this.steps > LIMITS.schemaNodes) throw new LimitError('schemaNodes');
  }
}

/** The schema's own suggestions. A null default only says that the property may be left out. */
function seedsOf(shape: Shape, { seed }: Slot): Json[] {
  const examples = valuesOf(shape, 'examples').flatMap((list) => (Array.isArray(list) ? list : []));
  const own = [...valuesOf(shape, 'default'), ...examples, ...valuesOf(shape, 'example')];
  return [...(seed === undefined ? [] : [seed]), ...own.filter((value) => value !== null)];
}
