import { spawn } from 'node:child_process';
import { once } from 'node:events';

/**
 * Runs a command on this terminal and returns its exit status.
 * @param {import('./shell.js').Command} command @param {string} [cwd]
 * @returns {Promise<number>}
 */
export async function runInForeground({ file, args, env }, cwd) {
  const child = spawn(file, args, { cwd, stdio: 'inherit', env: { ...process.env, ...env } });
  /** The child decides when to stop, so that it can cancel its job first. @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // On Windows the console has told the child already, and any signal from here would kill it outright.
    if (process.platform !== 'win32') child.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  const [status] = await once(child, 'exit');
  process.off('SIGINT', forward).off('SIGTERM', forward);
  return status ?? 1;
}
