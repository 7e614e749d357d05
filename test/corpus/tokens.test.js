import { countTokens as oracle } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { largeManifest } from '../../src/rules/cost/large-manifest.js';
import { countTokens } from '../../src/text/tokens.js';
import { corpusManifests, readCorpusJson } from '../support/corpus.js';
import { listing } from '../support/evidence.js';

test.each(corpusManifests())('$name is counted as gpt-tokenizer counts it', ({ manifest }) => {
  const texts = [JSON.stringify(manifest, null, 2), ...manifest.tools.map((tool) => JSON.stringify(tool))];
  expect(texts.map(countTokens)).toEqual(texts.map((text) => oracle(text, { disallowedSpecial: new Set() })));
});

test("notion's repeated definitions are named first", () => {
  const [hit] = largeManifest.find(listing(readCorpusJson('manifests', 'notion.json').tools));
  expect(hit.evidence).toMatch(/^[\d,]+ tokens; [\d,]+ in unused \$defs, repeated in \d+ tools/);
});
