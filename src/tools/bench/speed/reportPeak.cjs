// Preloaded into a measured process. As that ends, it writes its peak resident memory, in bytes, to descriptor 3.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, String(1024 * process.resourceUsage().maxRSS)));
}
