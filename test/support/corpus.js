import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A path inside the corpus, the outside test data that MCPROOF_CORPUS points at. */
export function corpusPath(...parts) {
  const root = process.env.MCPROOF_CORPUS;
  if (!root || !existsSync(join(root, 'data'))) {
    throw new Error('Set MCPROOF_CORPUS to the folder that holds data/spec and data/manifests.');
  }
  return resolve(root, 'data', ...parts);
}

export function readCorpusJson(...parts) {
  return JSON.parse(readFileSync(corpusPath(...parts), 'utf8'));
}

export function corpusManifests() {
  return readdirSync(corpusPath('manifests')).map((file) => ({
    name: file.replace(/\.json$/, ''),
    path: corpusPath('manifests', file),
    manifest: readCorpusJson('manifests', file),
  }));
}
