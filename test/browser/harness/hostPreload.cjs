// Preloaded into code-server. In the extension host and its workers, it logs each attempt to reach the network.
// It also lets a test hold indexing up, to look at it while it is under way.
const { appendFileSync, existsSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const threads = require('node:worker_threads');

const note = (entry) => appendFileSync(process.env.CONNECTION_LOG, `${JSON.stringify(entry)}\n`);

function spyOn(owner, method, isLocal = () => false) {
  const original = owner[method];
  owner[method] = function (...args) {
    const [first] = args.flat();
    if (!isLocal(first)) note({ attempt: method, to: first?.host ?? String(first), stack: new Error().stack });
    return original.apply(this, args);
  };
}

if (!threads.isMainThread || process.argv.includes('--type=extensionHost')) {
  note({ watching: threads.isMainThread ? 'host' : 'worker' });
  const isPipe = (target) => Boolean(typeof target === 'string' ? Number.isNaN(Number(target)) : target?.path);
  spyOn(require('node:net').Socket.prototype, 'connect', isPipe);
  spyOn(require('node:dgram').Socket.prototype, 'send');
  spyOn(require('node:dns'), 'lookup');
  threads.Worker = class extends threads.Worker {
    constructor(file, options = {}) {
      const env = { ...process.env, WORKER_FILE: String(file) };
      super(file, { ...options, env, execArgv: [...(options.execArgv ?? []), '--require', __filename] });
    }
  };
  syncBuiltinESMExports();
  while (process.env.WORKER_FILE?.endsWith('parseWorker.js') && existsSync(process.env.HOLD_PARSING)) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  }
}
