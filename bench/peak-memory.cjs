// Preloaded into a measured process, to hand its peak resident size in bytes to the benchmark.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
