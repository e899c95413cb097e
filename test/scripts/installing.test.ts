import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { runtimeManifest } from '../../scripts/setup/installed-package.js';
import { whyUnsupported } from '../../scripts/setup/requirements.js';
import { BUILT_FROM, holdsItsBuild, sourceDigest } from '../../scripts/setup/sources.js';
import { scratchFolder } from '../support/files';

test('a packed build is used only with the source that it was made from', () => {
  const root = scratchFolder(onTestFinished);
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const sources =
    'src-main/a.ts src-preload/b.ts src-renderer/c.vue package.json electron.vite.config.ts packaging/unbundled.js';
  for (const path of sources.split(' ')) write(path, path);
  expect(holdsItsBuild(root)).toBe(false);
  write(BUILT_FROM, sourceDigest(root));
  write('src-main/tsconfig.tsbuildinfo', 'not packed');
  expect(holdsItsBuild(root)).toBe(true);
  write('src-renderer/c.vue', 'changed');
  expect(holdsItsBuild(root)).toBe(false);
});

test('a built copy asks for no development tool', () => {
  const { dependencies, devDependencies } = runtimeManifest(manifest);
  expect(devDependencies).toBeUndefined();
  expect(Object.keys(dependencies)).toEqual(expect.arrayContaining(['electron', 'better-sqlite3', 'onnxruntime-node']));
  expect(Object.keys(dependencies).join()).not.toMatch(/vite|typescript|eslint|playwright|builder/);
});

test.each([
  [{ platform: 'linux', glibc: '2.34' }, undefined],
  [{ platform: 'linux', glibc: '2.4' }, 'has 2.4'],
  [{ platform: 'linux' }, 'another C library'],
  [{ platform: 'darwin', arch: 'arm64', kernel: '23.1.0' }, undefined],
  [{ platform: 'darwin', arch: 'arm64', kernel: '22.6.0' }, 'macOS 14'],
  [{ platform: 'darwin', arch: 'x64', kernel: '24.0.0' }, 'Apple silicon'],
  [{ platform: 'win32' }, undefined],
])('the system %j', (system, cause) => {
  expect(whyUnsupported(system)).toEqual(cause && expect.stringContaining(cause));
});
