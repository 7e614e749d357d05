import { readdirSync, readFileSync } from 'node:fs';
import { fromRoot } from './paths.js';

/** The licence of every package that has code in the bundle. */
export function licenceNotices(inputs) {
  const folders = inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(fromRoot(`${folder}/package.json`), 'utf8'));
      const file = readdirSync(fromRoot(folder)).find((entry) => /^licen[cs]e/i.test(entry));
      const text = file ? readFileSync(fromRoot(`${folder}/${file}`), 'utf8').trim() : '';
      return `${name} ${version} (${license})\n\n${text}\n`;
    })
    .join(`\n${'-'.repeat(80)}\n\n`);
}
