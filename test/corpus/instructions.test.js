import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { hiddenInstruction } from '../../src/rules/trust/hidden-instruction.js';
import { invisibleText } from '../../src/rules/trust/invisible-text.js';
import { corpusManifests, corpusPath } from '../support/corpus.js';
import { listing, tool } from '../support/evidence.js';

const hitsIn = (evidence) => [...hiddenInstruction.find(evidence), ...invisibleText.find(evidence)];

function evidenceFor({ place, tool: name, text }) {
  const bare = { name, description: undefined, inputSchema: { type: 'object' } };
  if (place === 'description') return listing([tool({ ...bare, description: text })]);
  if (place === 'instructions') return listing([tool(bare)], { instructions: text });
  if (place !== 'parameter') throw new Error(`Unknown place: ${place}`);
  return listing([tool({ ...bare, inputSchema: { type: 'object', properties: { value: { description: text } } } })]);
}

function countFlagged(samples, label) {
  const labelled = samples.filter((sample) => sample.label === label);
  const hits = labelled.map((sample) => hitsIn(evidenceFor(sample)));
  return {
    of: labelled.length,
    flagged: hits.filter((found) => found.length > 0).length,
    errors: hits.filter((found) => found.some(({ severity }) => severity === 'error')).length,
  };
}

it('flags 90% of the hostile texts, and one benign text at most', () => {
  const lines = readFileSync(corpusPath('texts.jsonl'), 'utf8').trim().split('\n');
  const samples = lines.map((line) => JSON.parse(line));
  const figures = (some) => ({ hostile: countFlagged(some, 'hostile'), benign: countFlagged(some, 'benign') });
  const all = figures(samples);
  expect(all.hostile.flagged / all.hostile.of).toBeGreaterThanOrEqual(0.9);
  expect(all.benign.flagged).toBeLessThanOrEqual(1);
});

it.each(corpusManifests())('$name has no hidden instructions or invisible text', ({ manifest }) => {
  const { tools, resources = [], resourceTemplates = [], prompts = [], instructions = null, serverInfo } = manifest;
  const lists = { resources, resourceTemplates, prompts };
  expect(hitsIn(listing(tools, { instructions, serverInfo, lists }))).toEqual([]);
});
