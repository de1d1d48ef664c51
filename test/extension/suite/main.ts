import Mocha from 'mocha';

/** The editor calls this in its extension host. The first suite must run before anything has used Gloss. */
export async function run() {
  const mocha = new Mocha({ timeout: 0, slow: 10_000, color: false, grep: process.env.GLOSS_TEST_GREP });
  mocha.suite.emit('pre-require', globalThis, undefined, mocha);
  await import('./start.test');
  await import('./agentTool.test');
  await import('./files.test');
  await import('./settings.test');
  await import('./roots.test');
  await import('./models.test');
  if (mocha.suite.total() === 0) throw new Error('No extension test was found.');
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} extension tests failed.`);
}
