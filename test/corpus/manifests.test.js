import { expect, it } from 'vitest';
import { checked } from '../support/cli.js';
import { corpusManifests } from '../support/corpus.js';

it.each(corpusManifests())('$name gets no error', async ({ path, manifest }) => {
  const report = await checked(['--manifest', path]);
  expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(report).toMatchObject({ code: 0, listed: { tools: manifest.tools.length } });
});
