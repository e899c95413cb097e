import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';

/** Where these scripts lie: a checkout, or the package as npm installed it. */
export const packageRoot = join(import.meta.dirname, '..', '..');
export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'radardesk');

const { version } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));

/** Where dependencies and the build go. An installed package may be read-only, so it works in a copy. */
export const projectRoot = packageRoot.split(sep).includes('node_modules') ? join(cacheFolder, version) : packageRoot;

/** @param {string} path inside node_modules */
export function installed(path) {
  return join(projectRoot, 'node_modules', path);
}
