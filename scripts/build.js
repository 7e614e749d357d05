// Generates what the source needs, then bundles it into dist/.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { writeDeclarations } from './declarations.js';
import { licenceNotices } from './licence-notices.js';
import { BUILD_STAMP, fromRoot } from './paths.js';

for (const file of readdirSync(fromRoot('scripts/generate'))) {
  if (file.endsWith('.js')) await (await import(`./generate/${file}`)).generate();
}

/** Postman's sandbox ships compiled. Its fallback, which compiles it, needs tools that aren't installed. */
const withoutSandboxCompiler = {
  name: 'without-sandbox-compiler',
  setup: (builder) =>
    builder.onLoad({ filter: /postman-sandbox[\\/]lib[\\/]bundle[\\/]index\.js$/ }, () => ({ contents: '' })),
};

const common = {
  absWorkingDir: fromRoot('.'),
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url), __filename = import.meta.filename;",
  },
  logLevel: 'warning',
};

rmSync(fromRoot('dist'), { recursive: true, force: true });
const { metafile } = await build({
  ...common,
  entryPoints: { mcproof: 'src/cli/mcproof.ts', index: 'src/index.ts', 'demo-server': 'src/demo/server.ts' },
  splitting: true,
  plugins: [withoutSandboxCompiler],
  metafile: true,
});
// The GitHub Action shares no chunk with the package, and is left out of it.
await build({ ...common, entryPoints: { action: 'src/action/main.ts' } });
writeFileSync(fromRoot('dist/.npmignore'), 'action.js\n');
// The chunks that serve collections outweigh all the others, which stay readable.
for (const [file, { inputs }] of Object.entries(metafile.outputs)) {
  if (!Object.keys(inputs).some((input) => /\/(?:postman-runtime|@modelcontextprotocol\/server)\//.test(input)))
    continue;
  const options = { minify: true, format: 'esm', target: 'node20', charset: 'utf8' };
  writeFileSync(fromRoot(file), (await transform(readFileSync(fromRoot(file), 'utf8'), options)).code);
}
for (const file of readdirSync(fromRoot('src/generated'))) {
  if (file.endsWith('.bin')) copyFileSync(fromRoot(`src/generated/${file}`), fromRoot(`dist/${file}`));
}
// The token ranks are not among the bundle's inputs, but come from a package too.
const inputs = [...Object.keys(metafile.inputs), 'node_modules/gpt-tokenizer'];
writeFileSync(fromRoot('dist/THIRD-PARTY-NOTICES.txt'), licenceNotices(inputs));
writeDeclarations();
writeFileSync(BUILD_STAMP, '');
