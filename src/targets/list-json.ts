import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isObject, type Json, type JsonObject } from '../model/json.js';
import { quote } from '../model/phrases.js';
import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { commandTarget, splitCommand } from './command.js';
import { fillVariables } from './fill-variables.js';
import { urlTarget } from './url.js';

/** Each kind of target, with the other fields that go with it. */
const FIELDS = { url: ['headers'], command: ['args', 'env', 'cwd'], manifest: [] };
const KINDS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];
const KNOWN = ['name', ...Object.entries(FIELDS).flat(2)];
const OTHER_SYNTAX = /\$\{\w+:[^}]*\}/;

/** Exports from tables write these for a cell that was left empty. */
const isGiven = (value: Json | undefined) => ![undefined, 'null', '""', '[]', '{}'].includes(JSON.stringify(value));

function textOf(value: Json | undefined, what: string): string {
  if (typeof value === 'string') return value;
  throw new UsageError(`${what} should be text in quotes`);
}

const scalarOf = (value: Json | undefined, what: string) =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : textOf(value, what);

function pairsOf(value: Json | undefined, field: string): [name: string, value: string][] {
  if (!isGiven(value)) return [];
  if (!isObject(value)) throw new UsageError(`"${field}" should be an object of names and values`);
  if (!Object.keys(value).every((name) => /^[^\s:=]+$/.test(name)))
    throw new UsageError(`a name in "${field}" is empty, or has a space, colon or equals sign`);
  return Object.entries(value).map(([name, each]) => [name, scalarOf(each, `each value of "${field}"`)]);
}

function kindOf(fields: JsonObject): keyof typeof FIELDS {
  const given = Object.keys(fields).filter((field) => isGiven(fields[field]));
  const unknown = given.find((field) => !KNOWN.includes(field));
  if (unknown !== undefined) throw new UsageError(`${quote(unknown, 40)} is not one of ${KNOWN.join(', ')}`);
  const [kind, another] = KINDS.filter((each) => given.includes(each));
  if (!kind || another) throw new UsageError('it should have exactly one of "url", "command" and "manifest"');
  const misplaced = given.find((field) => !['name', kind, ...FIELDS[kind]].includes(field));
  if (misplaced) throw new UsageError(`"${misplaced}" does not go with "${kind}"`);
  return kind;
}

function wordsOf({ command, args }: JsonObject, cwd: string): string[] {
  const program = textOf(command, '"command"');
  // With no "args" it is a whole command line, unless it is a path with spaces.
  if (!isGiven(args)) return existsSync(resolve(cwd, program)) ? [program] : splitCommand(program);
  if (!Array.isArray(args)) throw new UsageError('"args" should be a list');
  return [program, ...args.map((each) => scalarOf(each, 'each of "args"'))];
}

export function nameIn({ name }: JsonObject): string | null {
  return isGiven(name) ? scalarOf(name, '"name"').trim() || null : null;
}

/** The target of a JSON line. The variables that it uses are added to `variables`. */
export function jsonTarget(fields: JsonObject, variables: Map<string, string>): Target {
  function fill(text: string): string {
    if (OTHER_SYNTAX.test(text)) throw new UsageError(`a variable should be written \${NAME}, with nothing more`);
    return fillVariables(text, (name) => new UsageError(`the variable ${name} is empty or not set`), variables);
  }
  const kind = kindOf(fields);
  const filled = (field: string) => fill(textOf(fields[field], `"${field}"`)).trim();
  const joined = (field: string, sign: string) =>
    pairsOf(fields[field], field).map(([name, value]) => `${name}${sign}${fill(value)}`);
  if (kind === 'manifest') return { kind, file: filled('manifest') };
  if (kind === 'url') return urlTarget(filled('url'), joined('headers', ':'));
  const cwd = isGiven(fields.cwd) ? filled('cwd') : '.';
  return commandTarget(wordsOf(fields, cwd).map(fill), { env: joined('env', '='), cleanEnv: true, cwd });
}
