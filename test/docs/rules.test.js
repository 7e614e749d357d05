import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { rulesPage } from '../../scripts/docs/rules-page.js';
import { ALL_RULES } from '../../src/rules/all.js';
import { fromRoot } from '../support/cli.js';

it('every rule has a file and a test of its own name', () => {
  const lacking = ALL_RULES.filter(
    ({ id }) => !existsSync(fromRoot(`src/rules/${id}.ts`)) || !existsSync(fromRoot(`test/rules/${id}.test.js`)),
  );
  expect(lacking.map(({ id }) => id)).toEqual([]);
});

it('every rule file is in the list of rules', () => {
  const files = readdirSync(fromRoot('src/rules'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  const defined = files.filter((file) =>
    /export const \w+: Rule(<.+>)? =/.test(readFileSync(fromRoot(`src/rules/${file}`), 'utf8')),
  );
  expect(defined.map((file) => file.slice(0, -3)).sort()).toEqual(ALL_RULES.map(({ id }) => id).sort());
});

it('every rule is described in whole sentences', () => {
  const texts = ALL_RULES.flatMap(({ summary, why, fix }) => [summary, why, fix]);
  expect(texts.filter((text) => !/[.?][")]?$/.test(text))).toEqual([]);
});

it('docs/rules.md is up to date (npm run docs)', () => {
  expect(readFileSync(fromRoot('docs/rules.md'), 'utf8')).toBe(rulesPage(ALL_RULES));
});
