import { describe, expect, it } from 'vitest';
import { generateArguments } from '../../src/schema/generate.js';

const generate = (keywords, includeOptional = false) =>
  generateArguments({ type: 'object', ...keywords }, { includeOptional });
const one = (schema, name = 'x') => generate({ properties: { [name]: schema }, required: [name] });
const text = (keywords) => ({ type: 'string', ...keywords });
const integer = (keywords) => ({ type: 'integer', ...keywords });

describe('a required value', () => {
  it.each([
    [{}, 'test'],
    [text({ default: 'a', examples: ['b'] }), 'a'],
    [text({ default: 1, examples: ['b'] }), 'b'],
    [text({ default: '', format: 'date' }), '2025-01-15'],
    [text({ minLength: 6 }), 'testaa'],
    [text({ maxLength: 2 }), 'te'],
    [text({ pattern: '^[A-Z]{2}-\\d+$' }), 'AA-1'],
    [text({ pattern: '^\\p{Lu}[^,\\s]$' }), 'Aa'],
    [text({ description: 'The directory to scan' }), '.'],
    [text({ description: 'Content of the file' }), 'test'],
    [integer(), 1],
    [integer({ minimum: 0 }), 1],
    [integer({ exclusiveMinimum: 5 }), 6],
    [integer({ maximum: -3 }), -3],
    [integer({ minimum: 10, multipleOf: 7 }), 14],
    [{ type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
    [{ type: ['null', 'boolean'] }, false],
    [{ anyOf: [{ type: 'null' }, integer()], default: null }, 1],
    [{ enum: ['a', 'b'] }, 'a'],
    [{ enum: ['a', 'b'], default: 'b' }, 'b'],
    [{ type: 'array', items: integer() }, [1]],
    [{ type: 'array', items: integer(), minItems: 3, uniqueItems: true }, [1, 2, 3]],
    [{ type: 'array', prefixItems: [integer(), text()] }, [1, 'test']],
    [
      { type: 'object', minProperties: 2, additionalProperties: integer() },
      { key: 1, test: 1 },
    ],
    [{ allOf: [integer({ minimum: 4 }), { multipleOf: 3 }] }, 6],
  ])('for %j', (schema, x) => expect(one(schema)).toEqual({ ok: true, value: { x } }));

  it.each([
    ['baseURL', 'https://example.com'],
    ['contact_email', 'user@example.com'],
    ['startDate', '2025-01-15'],
    ['timezone', 'UTC'],
    ['path', '.'],
    ['folder_id', '1'],
    ['__proto__', 'test'],
  ])('called %s', (name, value) => expect(Object.entries(one(text(), name).value)).toEqual([[name, value]]));
});

describe('an object', () => {
  const properties = { a: integer(), b: integer(), c: integer() };

  it.each([
    [{ properties }, {}],
    [
      { properties, required: ['a'], dependentRequired: { a: ['c'] } },
      { a: 1, c: 1 },
    ],
    [{ properties, oneOf: [{ required: ['b'] }, { required: ['c'] }] }, { b: 1 }],
    [
      { properties, required: ['a'], if: { properties: { a: { const: 2 } } }, else: { required: ['b'] } },
      { a: 1, b: 1 },
    ],
    [{ properties: { all: { type: 'array', items: { $ref: '#' } } }, required: ['all'] }, { all: [{ all: [] }] }],
    [
      { properties: { next: { anyOf: [{ $ref: '#' }, { type: 'null' }] } }, required: ['next'] },
      { next: { next: null } },
    ],
    [{ properties: { far: { $ref: 'https://example.com/a.json' } } }, {}],
  ])('for %j', (keywords, value) => expect(generate(keywords)).toEqual({ ok: true, value }));

  it('gets the optional properties that can be valid together', () => {
    const keywords = { properties: { ...properties, never: false }, not: { required: ['a', 'b'] } };
    expect(generate(keywords, true)).toEqual({ ok: true, value: { a: 1, c: 1 } });
  });

  it.each([
    [integer({ minimum: 2, maximum: 1 }), /found for \/x$/],
    [{ $ref: '#' }, /found for \/x/],
    [{ $ref: 'https://example.com/a.json' }, /another document/],
    [text({ minLength: 1e9 }), /too large/],
    [{ type: 'array', minItems: 1e9 }, /too large|takes over/],
  ])('cannot be made with %j', (schema, reason) => {
    expect(one(schema)).toEqual({ ok: false, reason: expect.stringMatching(reason) });
  });
});

describe('hosts', () => {
  it.each([
    ['x', 'https://me:pw@api.acme.io:8443/v1', 'https://example.com:8443/v1'],
    ['x', 'https://example.com@acme.io', 'https://example.com'],
    ['x', 'https://example.com.acme.io', 'https://example.com'],
    ['x', 'http:acme', 'http:example.com'],
    ['x', 'postgres://db/app', 'postgres://example.com/app'],
    ['x', 'http://[::1]:80', 'http://[2001:db8::1]:80'],
    ['x', 'see acme.de or ann@acme.sh', 'see example.com or ann@example.com'],
    ['x', 'localhost:3000', 'example.com:3000'],
    ['x', '10.0.0.0/8', '192.0.2.0/24'],
    ['x', '192.0.2.0/8', '192.0.2.0/24'],
    ['x', 'fe80::1', '2001:db8::1'],
    ['host', 'db', 'example.com'],
    ['server', 'db:5432', 'example.com:5432'],
    ['domain', 'acme.museum', 'example.com'],
    ['x', ['127.0.0.1'], ['192.0.2.1']],
    ['x', { 'acme.com': { host: 'db' } }, { 'example.com': { host: 'example.com' } }],
  ])('replaces the default of an optional %s: %j', (name, real, reserved) => {
    expect(generate({ properties: { [name]: { default: real } } })).toEqual({ ok: true, value: { [name]: reserved } });
  });

  it.each(['README.md', 'a.tar.gz', 'user.name', 'v1.2.3', '12:00:00', 'file:///tmp/a', 'https://example.com/a'])(
    'leaves a default of %s alone',
    (value) => expect(generate({ properties: { x: { default: value } } }).value).toEqual({}),
  );

  it('reaches a default inside an omitted object, behind a $ref', () => {
    const $defs = { options: { type: 'object', properties: { url: text({ default: 'https://acme.io' }) } } };
    const { value } = generate({ properties: { options: { $ref: '#/$defs/options' } }, $defs });
    expect(value).toEqual({ options: { url: 'https://example.com' } });
  });

  it.each([
    [text({ examples: ['https://acme.io/a'] }), 'https://example.com/a'],
    [text({ pattern: '^https://[a-z]+\\.[a-z]+$' }), 'https://example.com'],
    [text({ pattern: '^(\\d{1,3}\\.){3}\\d{1,3}$' }), '192.0.2.1'],
    [{ enum: ['https://acme.io'] }, 'https://acme.io'],
  ])('for %j', (schema, x) => expect(one(schema).value).toEqual({ x }));

  it.each([
    [['^a-.*', '.*z$'], {}],
    [['z$', 'mid', '^a-'], { minLength: 12 }],
    [['^a-.*', '.*z$'], { maxLength: 3 }],
    [['^https://.*', '.*\\/feed$'], {}],
  ])('joins the patterns %j', (patterns, lengths) => {
    const { value } = one(text({ allOf: patterns.map((pattern) => ({ pattern })), ...lengths }));
    for (const pattern of patterns) expect(value.x).toMatch(new RegExp(pattern));
  });

  it('does not blame a host for patterns that contradict each other', () => {
    const { reason } = one(text({ allOf: [{ pattern: '^a.*' }, { pattern: '^b\\.com' }] }));
    expect(reason).toBe('no valid value was found for /x');
  });

  it('gives up when only a real one fits', () => {
    const pinned = text({ pattern: '^https://acme\\.io/' });
    const refusal = { ok: false, reason: expect.stringMatching(/real host/) };
    expect(one(pinned)).toEqual(refusal);
    const optional = { anyOf: [pinned, { type: 'null' }], default: 'https://acme.io/a' };
    expect(generate({ properties: { optional } })).toEqual(refusal);
  });
});
