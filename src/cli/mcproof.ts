#!/usr/bin/env node
import module from 'node:module';
import { PRODUCT } from '../model/product.js';

const argv = process.argv.slice(2);

// Nothing else is loaded for this, so that it is as quick as Node itself.
if (argv.length === 1 && (argv[0] === '--version' || argv[0] === '-V')) {
  process.stdout.write(`${PRODUCT.version}\n`);
} else {
  // Node 22 and later keep what they compile in the temporary folder, for the next run.
  (module as { enableCompileCache?(): void }).enableCompileCache?.();
  const { main } = await import('./main.js');
  await main(argv);
}
