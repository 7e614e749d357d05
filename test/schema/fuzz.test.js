import Ajv2020 from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { badInputs } from '../../src/schema/bad-inputs.js';
import { fuzzCases } from '../../src/schema/fuzz/cases.js';
import { smallerInputs } from '../../src/schema/fuzz/shrink.js';
import { generateArguments } from '../../src/schema/generate.js';
import { runs as runsOf } from '../support/effort.js';
import { plain, satisfiable, tangled } from './arbitraries.js';

const text = (keywords) => ({ type: 'string', ...keywords });
const integer = (keywords) => ({ type: 'integer', ...keywords });
const object = (properties, required = []) => ({ type: 'object', properties, required });
const casesOf = (schema, base = {}, runs = 0, seed = 1) => [...fuzzCases(schema, base, { seed, runs })];
const valuesOf = (name, schema, runs = 0) => casesOf(object({ [name]: schema }), {}, runs).map((each) => each[name]);

function firstFailing(candidates, fails) {
  for (const candidate of candidates) if (fails(candidate)) return candidate;
}

function shrink(schema, start, base, fails) {
  let value = start;
  for (let steps = 0; steps < 1_000; steps++) {
    const next = firstFailing(smallerInputs(schema, value, base), fails);
    if (!next) return { value, steps };
    value = next;
  }
  throw new Error('shrinking does not end');
}

describe('systematic cases', () => {
  it.each([
    [{ enum: ['a', 'b', null] }, ['a', 'b', null]],
    [{ type: 'boolean' }, [true, false]],
    [{ anyOf: [integer(), text(), { type: 'null' }] }, [0, '', null]],
    [integer({ minimum: -5, maximum: 500 }), [-5, 500, 0, -1]],
    [integer({ exclusiveMinimum: 2, exclusiveMaximum: 9 }), [3, 8]],
    [{ type: 'number' }, [0.5, 1000]],
    [text(), ['', ' ', '日本語', '😀🎉', 'a'.repeat(3000)]],
    [text({ minLength: 2, maxLength: 3 }), ['aa', 'aaa', '😀a']],
    [{ type: 'array', items: { enum: ['a', 'b'] } }, [[], ['a'], ['b'], ['a', 'a', 'a']]],
    [object({ deep: { enum: [1, 2] } }), [{}, { deep: 1 }, { deep: 2 }]],
  ])('for %j', (schema, wanted) => expect(valuesOf('x', schema)).toEqual(expect.arrayContaining(wanted)));

  it('cover every property before the cut-off, and keep the real id', () => {
    const many = { enum: Array.from({ length: 500 }, (_, index) => `v${index}`) };
    const cases = casesOf(object({ many, id: text(), last: { type: 'boolean' } }, ['id']), { id: 'n-7' });
    expect(cases).toHaveLength(200);
    expect(cases).toContainEqual({ id: 'n-7', last: true });
    expect(cases).toContainEqual({ id: 'n-7', many: 'v0', last: false });
    expect(cases.filter(({ id, ...others }) => id !== 'n-7' && Object.keys(others).length > 0)).toEqual([]);
  });

  it('carry the real id into another branch, and add what a choice requires', () => {
    const branch = (kind, name) =>
      object({ kind: { const: kind }, id: text(), [name]: integer() }, ['kind', 'id', name]);
    const cases = casesOf({ oneOf: [branch('a', 'p'), branch('b', 'q')] }, { kind: 'a', id: 'n-7', p: 1 });
    expect(cases).toContainEqual({ kind: 'b', id: 'n-7', q: 1 });
    const dependent = { ...object({ a: { enum: [1, 2] }, b: integer() }), dependentRequired: { a: ['b'] } };
    expect(casesOf(dependent)).toContainEqual({ a: 2, b: 1 });
  });
});

describe('every case', () => {
  it.each([
    ['duration', { type: 'number', default: 10 }, 1],
    ['maxRetries', integer({ minimum: 0, maximum: 99 }), 1],
    ['x', { type: ['integer', 'null'], description: 'Seconds to wait', minimum: 3, default: 60 }, 3],
    ['timeout_ms', integer({ default: 30_000 }), 1000],
    ['wait_minutes', integer(), 0],
    ['delay', { enum: [60, 5] }, 5],
    ['options', object({ timeout: integer({ default: 600 }) }), { timeout: 1 }],
  ])('keeps %s brief', (name, property, brief) => {
    const schema = object({ q: text(), [name]: property });
    const cases = casesOf(schema, {}, 10);
    for (const each of [...cases, ...smallerInputs(schema, cases.at(-1), {})]) expect(each[name]).toEqual(brief);
  });

  it.each([undefined, 2 ** 31 - 1, Number.MAX_SAFE_INTEGER])(
    'keeps a count modest under a maximum of %s',
    (maximum) => {
      expect(Math.max(...valuesOf('limit', plain(integer({ maximum, default: 5000 })), 30))).toBe(100);
    },
  );

  it.each([
    ['path', text({ default: '/etc' }), /^[^/~]*[^/~\s][^/~]*$/],
    ['url', text(), /^https:\/\/example\.com(\/|$)/],
    ['x', text({ format: 'email' }), /^\S+@(mail\.)?example\.com$/],
    ['date_from', text({ format: 'date' }), /^\d{4}-\d\d-\d\d$/],
    ['host', text(), /^example\.com$/],
  ])('keeps %s plausible', (name, schema, pattern) => {
    for (const value of valuesOf(name, schema, 20)) if (value !== undefined) expect(value).toMatch(pattern);
  });

  it('overrides a default that names a real host', () => {
    const schema = object({ q: text(), via: { type: ['string', 'null'], default: 'see acme.io' } });
    const base = generateArguments(schema, { includeOptional: false }).value;
    for (const { via } of casesOf(schema, base, 30)) expect(via.trim()).toMatch(/^(?!.*acme)./s);
  });
});

it('gives the asked number of random cases, and others for another seed', () => {
  const schema = object({ id: text(), q: text(), n: integer() }, ['id']);
  const random = (seed) => casesOf(schema, { id: 'n-7' }, 20, seed).slice(casesOf(schema, { id: 'n-7' }).length);
  expect(random(1).map(({ id }) => id)).toEqual(Array(20).fill('n-7'));
  expect(random(2)).not.toEqual(random(1));
});

describe('shrinking', () => {
  const tags = { type: 'array', items: text() };
  const schema = object({ id: text(), q: text(), n: integer(), mode: { enum: ['a', 'b', 'c'] }, tags }, ['id', 'q']);
  const base = { id: 'n-7', q: 'test' };
  const start = { id: 'n-7', q: `${'abcdefghij'.repeat(99)}😀 end`, n: 1000, mode: 'c', tags: ['x', 'yz', 'w'] };

  it.each([
    [({ q }) => /[^ -~]/.test(q), { q: '😀' }],
    [({ n }) => n >= 37, { n: 37 }],
    [({ mode }) => mode === 'c', { mode: 'c' }],
    [({ mode, tags }) => mode === 'c' && tags?.some((tag) => tag.includes('z')), { mode: 'c', tags: ['z'] }],
  ])('ends at the least that fails %s', (fails, least) => {
    const { value, steps } = shrink(schema, start, base, fails);
    expect(value).toEqual({ ...base, ...least });
    expect(steps).toBeLessThanOrEqual(12);
  });

  it('never trims its way to a real host or out of the folder', () => {
    const value = { note: 'example.com', url: 'https://example.com/ab', path: 'a/b' };
    for (const each of smallerInputs(object({ note: text(), url: text(), path: text() }), value, {})) {
      expect(JSON.stringify(each)).not.toMatch(/(?<!example)\.com|\.co"|:\/\/(?!example\.com\/)|"path":"[/"]/);
    }
  });
});

it.each([
  ['satisfiable', satisfiable.object],
  ['tangled', tangled],
])('agrees with Ajv, repeats itself and stops shrinking on %s schemas', (_, schemas) => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const property = fc.property(schemas.map(plain), fc.nat(), (schema, seed) => {
    const { value: base } = generateArguments(schema, { includeOptional: false });
    fc.pre(base !== undefined);
    const validate = ajv.compile(schema);
    const cases = casesOf(schema, base, 5, seed);
    expect(cases.filter((each) => !validate(each))).toEqual([]);
    expect(new Set([base, ...cases].map((each) => JSON.stringify(each))).size).toBe(cases.length + 1);
    expect(casesOf(plain(schema), base, 5, seed)).toEqual(cases);
    expect(badInputs(schema, base).filter((input) => validate(input.arguments))).toEqual([]);
    shrink(schema, cases.at(-1) ?? base, base, (each) => {
      expect(validate(each)).toBe(true);
      return JSON.stringify(each).length % 2 === seed % 2;
    });
  });
  fc.assert(property, { seed: 20_260_728, numRuns: runsOf(12) });
});
