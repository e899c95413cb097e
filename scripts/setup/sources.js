import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

const SOURCE_FOLDERS = ['src-main', 'src-preload', 'src-renderer'];
const SOURCE_FILES = ['package.json', 'electron.vite.config.ts', 'packaging/unbundled.js'];

/** Where a build says what it was made from, and keeps the lock file, which npm would not pack at the root. */
export const [BUILT_FROM, BUILT_LOCK] = ['out/built-from', 'out/package-lock.json'];

/** Whatever a build is made from, folders included. @param {string} root */
function sourcePaths(root) {
  // With the types given, Node does not ask the disk about each entry.
  const entries = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, withFileTypes: true }),
  );
  return entries
    .filter(({ name }) => !name.endsWith('.tsbuildinfo'))
    .map(({ parentPath, name }) => parentPath + sep + name)
    .concat(SOURCE_FILES.map((path) => join(root, path)));
}

/** Quick enough to ask at every start. @param {string} root */
export function lastChangeMs(root) {
  return Math.max(...sourcePaths(root).map((path) => statSync(path).mtimeMs));
}

/** By content alone, since packing keeps no times and systems order names differently. @param {string} root */
export function sourceDigest(root) {
  const files = sourcePaths(root).filter((path) => statSync(path).isFile());
  const digests = files.map((path) => digestOf(readFileSync(path)));
  return digestOf(digests.sort().join());
}

/** @param {string | Buffer} content */
export function digestOf(content) {
  return createHash('sha1').update(content).digest('hex');
}

/** @param {string} root */
export function holdsItsBuild(root) {
  const builtFrom = join(root, BUILT_FROM);
  return existsSync(builtFrom) && readFileSync(builtFrom, 'utf8') === sourceDigest(root);
}
