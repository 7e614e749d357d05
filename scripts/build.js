// Generates what the source needs, then bundles it into dist/.
import { copyFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licenceNotices } from './licence-notices.js';
import { BUILD_STAMP, fromRoot } from './paths.js';

for (const file of readdirSync(fromRoot('scripts/generate'))) {
  if (file.endsWith('.js')) await (await import(`./generate/${file}`)).generate();
}

rmSync(fromRoot('dist'), { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: fromRoot('.'),
  entryPoints: { mcproof: 'src/cli/mcproof.ts', 'demo-server': 'src/demo/server.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url), __filename = import.meta.filename;",
  },
  metafile: true,
  logLevel: 'warning',
});
for (const file of readdirSync(fromRoot('src/generated'))) {
  if (file.endsWith('.bin')) copyFileSync(fromRoot(`src/generated/${file}`), fromRoot(`dist/${file}`));
}
// The token ranks are not among the bundle's inputs, but come from a package too.
const inputs = [...Object.keys(metafile.inputs), 'node_modules/gpt-tokenizer'];
writeFileSync(fromRoot('dist/THIRD-PARTY-NOTICES.txt'), licenceNotices(inputs));
writeFileSync(BUILD_STAMP, '');
