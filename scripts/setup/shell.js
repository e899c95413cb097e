import { spawnSync } from 'node:child_process';
import { projectRoot } from './folders.js';

export const isRoot = process.getuid?.() === 0;

/** @typedef {{ file: string, args: string[], env?: NodeJS.ProcessEnv }} Command */

/** A problem that the user can fix: printed without a stack trace. */
export class SetupError extends Error {}

/** Set-up speaks on standard error, so that `--json` output stays clean. @param {string} text */
export function say(text) {
  process.stderr.write(`${text}\n`);
}

/** @param {string} name */
export function isOnPath(name) {
  return !spawnSync(name, ['--help'], { stdio: 'ignore' }).error;
}

/**
 * Runs one set-up step quietly and returns what it printed.
 * @param {string} file @param {string[]} args @param {NodeJS.ProcessEnv} [env]
 */
export function runStep(file, args, env) {
  const result = spawnSync(file, args, {
    cwd: projectRoot,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
    shell: file === 'npm' && process.platform === 'win32',
  });
  if (result.status === 0) return result.stdout;
  const output = result.error?.message ?? result.stdout + result.stderr;
  throw new SetupError(`"${[file, ...args].join(' ')}" failed:\n${output}`);
}

/** Sets the exit status from `main`. @param {() => Promise<number> | number} main */
export async function runScript(main) {
  try {
    process.exitCode = await main();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
