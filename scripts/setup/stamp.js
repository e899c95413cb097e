import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Does `work` unless the stamp file says that it was last done for this very `state`.
 * @param {string} stampPath @param {string} state @param {() => void} work
 */
export function whenChanged(stampPath, state, work) {
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === state) return;
  // Work that is cut short leaves neither state, so the old stamp must not outlive it.
  rmSync(stampPath, { force: true });
  work();
  mkdirSync(dirname(stampPath), { recursive: true });
  writeFileSync(stampPath, state);
}
