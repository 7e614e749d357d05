#!/usr/bin/env node
import { PRODUCT } from '../model/product.js';

const argv = process.argv.slice(2);

// Nothing else is loaded for this, so that it is as quick as Node itself.
if (argv.length === 1 && (argv[0] === '--version' || argv[0] === '-V')) {
  process.stdout.write(`${PRODUCT.version}\n`);
} else {
  const { main } = await import('./main.js');
  await main(argv);
}
